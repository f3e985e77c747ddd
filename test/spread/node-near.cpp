// node-near [DEVICE=NODE]...: each device is near that logical node.
#include <stdexcept>
#include <string_view>

#include "nodes.hpp"

using numatype::node_near;

int main(int argc, char** argv) {
  // The first call reads the machine, and several threads may make it.
  std::vector<std::thread> threads(20);
  for (std::thread& thread : threads) {
    thread = std::thread([] { expect(node_near("lo") == 0, "a device with no node"); });
  }
  for (std::thread& thread : threads) thread.join();

  for (int i = 1; i < argc; ++i) {
    const std::string_view pair = argv[i];
    expect(node_near(pair.substr(0, pair.find('='))) == pair.back() - '0', argv[i]);
  }
  for (const std::string name : {"eth99", "", ".", "..", "/", "lo/", "../net/lo", "LO", " lo",
                                 "%s%n", "ffff:ff:1f.7", "0000:00:00.0x", "/dev/"}) {
    expect_throws<std::invalid_argument>([&] { node_near(name); }, ('"' + name + '"').c_str(),
                                         name.c_str());
  }
  const std::string long_name(5000, 'x');
  expect_throws<std::invalid_argument>([&] { node_near(long_name); }, long_name.c_str(), "long");
  expect_throws<std::invalid_argument>([] { node_near({"lo\0x", 4}); }, "lo", "with a zero");
  return finish();
}
