#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

namespace bench {

/// Asks the kernel how many of the bytes of some structures are on their home nodes.
class census {
 public:
  struct tally {
    std::uint64_t bytes = 0;
    std::uint64_t at_home = 0;

    /// Rounded down to a hundredth, so that 100 means all.
    [[nodiscard]] double percent() const;
    tally& operator+=(const tally& other);
  };

  /// The blocks that follow are those of another structure, whose home is this logical node.
  void begin_structure(int home);

  /// Only for memory that has been written to: any other is not on a node yet.
  void add_block(const void* address, std::size_t size);

  template <class T>
  void add_object(const T& object) {
    add_block(&object, sizeof object);
  }

  template <class Contiguous>
  void add_elements(const Contiguous& elements) {
    add_block(elements.data(), elements.size() * sizeof(typename Contiguous::value_type));
  }

  [[nodiscard]] tally of_node(int home) const;
  [[nodiscard]] tally total() const;
  [[nodiscard]] double worst_percent() const;

 private:
  struct structure {
    int home;
    int physical_home;
    tally counted;
  };

  int node_of_page(std::uintptr_t page);

  std::vector<structure> structures_;
  std::unordered_map<std::uintptr_t, int> page_nodes_;
};

}  // namespace bench
