#include "base/shared_state.hpp"

namespace numatype::detail {
inline namespace abi2 {

constinit process_state process{};
__thread thread_state this_thread = new_thread_state;

}  // namespace abi2
}  // namespace numatype::detail
