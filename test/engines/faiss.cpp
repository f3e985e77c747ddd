// FAISS: a prebuilt index whose inverted lists grow on libgomp's threads.
#include <faiss/IndexFlat.h>
#include <faiss/IndexIVFFlat.h>

#include <vector>

#include "measure/shards.hpp"

constexpr int dimensions = 32;

class Index {
 public:
  void add(const std::vector<float>& points) {
    const auto count = points.size() / dimensions;
    if (!lists_.is_trained) {
      lists_.cp.niter = 2;
      lists_.train(std::min<std::size_t>(count, 700), points.data());
    }
    lists_.add(count, points.data());
  }

  std::vector<std::int64_t> nearest(const std::vector<float>& queries, int each) const {
    const auto count = queries.size() / dimensions;
    std::vector<float> distances(count * each);
    std::vector<std::int64_t> labels(count * each);
    lists_.search(count, queries.data(), each, distances.data(), labels.data());
    return labels;
  }

 private:
  faiss::IndexFlatL2 centres_{dimensions};
  faiss::IndexIVFFlat lists_{&centres_, dimensions, 16};
};

static std::vector<float> points_of(digest seed, int count) {
  std::vector<float> points(count * dimensions);
  for (float& x : points) x = (seed = scramble(seed)) % 1000;
  return points;
}

static digest add_and_search(Index& index, int batch) {
  index.add(points_of(batch, 4000));
  digest result = 0;
  for (const auto label : index.nearest(points_of(~batch, 16), 5))
    result = scramble(result + label);
  return result;
}

int main() { return !measure<Index>("FAISS", in_rounds(add_and_search)); }
