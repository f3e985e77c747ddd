#include "features/mappings/mapping_budget.hpp"

#include "base/settings.hpp"
#include "machine/mapping_list.hpp"
#include "owner/mappings/records.hpp"

namespace numatype::detail {
namespace {

/// Read only when the default's share is used up, so that few programs open the file.
constinit std::size_t limit = 0;

}  // namespace

bool may_bind_another_mapping() noexcept {
  const std::size_t added = owned_pages.edge_count();
  if (added < default_mapping_limit / 2) return true;
  if (limit == 0) limit = mapping_limit();
  if (added < limit / 2) return true;

  message cause;
  cause.append(
      "placed mappings take half of the %zu mappings that a process may have. Map larger pieces, "
      "or raise vm.max_map_count.",
      limit);
  static first_time first;
  degrade(first, cause, "New mappings are not placed until some are unmapped.");
  return false;
}

}  // namespace numatype::detail
