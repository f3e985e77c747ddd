// A standard container on node 1, with everything inside it, filled by a thread on the same node.
#include <iostream>
#include <map>
#include <numatype.hpp>
#include <string>
#include <vector>

int main() {
  numa<std::map<std::string, std::vector<int>>, 1> lines_of_word;

  thread_numa<1> indexer([&] {
    for (int line = 0; line < 100; ++line) lines_of_word["locality"].push_back(line);
  });
  indexer.join();

  const std::vector<int>& lines = lines_of_word.at("locality");
  std::cout << "map entry on logical node " << numatype::node_of(&lines).value() << '\n'
            << "its vector on logical node " << numatype::node_of(lines.data()).value() << '\n';
}
