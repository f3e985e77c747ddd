// The smallest program that needs the headers, the plugin, the runtime and the interposers.
#include <memory>
#include <numatype.hpp>
#include <string>

int main() {
  const auto text = std::make_unique<numa<std::string, 1>>();
  text->append(1000, 'x');
  return numatype::node_of(text->data()) == 1 ? 0 : 1;
}
