// Every node scores its own part of one big array, with a model that they all read.
#include <atomic>
#include <cstddef>
#include <iostream>
#include <numatype.hpp>
#include <stdexcept>
#include <thread>
#include <vector>

struct Model {
  std::vector<float> weights = std::vector<float>(100'000, 1);

  [[nodiscard]] float score(std::size_t item) const { return weights[item % weights.size()]; }
};

int main(int argc, char** argv) {
  numatype::replicated<Model> model;
  numatype::per_node<std::atomic<std::size_t>> scored;
  std::vector<float, NumaAllocator<float, numatype::striped>> scores(1 << 20);

  const auto score_own_part = [&] {
    const auto current = model.snapshot();  // stays as it is, whatever is published meanwhile
    const auto [begin, end] = numatype::stripe(scores.size(), numatype::this_node());
    for (std::size_t i = begin; i < end; ++i) scores[i] = current->score(i);
    scored.local() += end - begin;
  };
  std::vector<std::thread> workers;
  workers.reserve(numatype::node_count());
  for (int k = 0; k < numatype::node_count(); ++k) {
    workers.push_back(numatype::start_thread(k, score_own_part));
  }
  model.update([](Model& draft) { draft.weights[0] = 2; });
  for (std::thread& worker : workers) worker.join();

  for (int k = 0; k < numatype::node_count(); ++k) {
    std::cout << "node " << k << " scored " << scored.on(k) << " items on physical node "
              << get_numa_node_id(&scores[numatype::stripe(scores.size(), k).begin])
              << ", with a model on physical node " << get_numa_node_id(model.on(k).weights.data())
              << '\n';
  }

  try {
    const char* const device = argc > 1 ? argv[1] : "lo";
    const int sender = numatype::node_near(device);
    std::cout << "a thread that sends them over " << device << " belongs on node " << sender
              << '\n';
  } catch (const std::invalid_argument& unknown) {
    std::cerr << unknown.what() << '\n';
    return 2;
  }
}
