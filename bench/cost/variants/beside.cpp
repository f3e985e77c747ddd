// The workload is ordinary, while a global and a local numa<> exist. Both lie outside their
// windows, so the side table is not empty.
#include <numatype.hpp>

#include "cost/placement.hpp"
#include "cost/variants/variant.hpp"

namespace cost {
namespace {

/// Shares no type with any workload, so that under SCOPE closure they are outside the closure.
class bystander {
 public:
  bystander() = default;
  bystander(const bystander&) = delete;
  bystander& operator=(const bystander&) = delete;
  ~bystander() { delete value_; }

  const void* allocate() {
    delete value_;
    value_ = new int();
    return value_;
  }

 private:
  int* value_ = nullptr;
};

numa<bystander, 0> global;

}  // namespace

void run_variant(std::uint64_t rounds) {
  numa<bystander, 1> local;
  require_placed(global.allocate(), 0);
  require_placed(local.allocate(), 1);

  const auto subject = linked_workload.ordinary();
  for (const void* block : measure(*subject, rounds)) require_ordinary(block);
}

}  // namespace cost
