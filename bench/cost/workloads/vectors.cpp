// Rebuilds the adjacency lists of a graph: many short vectors, each grown from empty.
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "cost/workload.hpp"
#include "random.hpp"

namespace cost {
namespace {

class small_vectors : public workload {
 public:
  std::uint64_t round() override {
    std::uint64_t digest = 0;
    for (int i = 0; i < 500; ++i) {
      const std::uint64_t vertex = random_.below(vertices);
      digest += std::accumulate(edges_[vertex].begin(), edges_[vertex].end(), 0U);
      reconnect(vertex, 1 + random_.below(12));
    }
    return digest;
  }

  [[nodiscard]] addresses blocks() const override {
    addresses found{edges_.data()};
    for (const auto& neighbours : edges_) {
      if (!neighbours.empty()) found.push_back(neighbours.data());
    }
    return found;
  }

 private:
  static constexpr std::uint64_t vertices = 1024;

  void reconnect(std::uint64_t vertex, std::uint64_t degree) {
    std::vector<unsigned> neighbours;
    while (neighbours.size() < degree) {
      neighbours.push_back(static_cast<unsigned>(random_.below(vertices)));
    }
    edges_[vertex] = std::move(neighbours);
  }

  bench::random_stream random_{1};
  std::vector<std::vector<unsigned>> edges_{vertices};
};

}  // namespace

const factory linked_workload = factory_of<small_vectors>();

}  // namespace cost
