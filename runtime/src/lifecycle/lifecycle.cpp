#include "lifecycle/lifecycle.hpp"

#include <atomic>
#include <cstdlib>
#include <numatype/abi.hpp>
#include <utility>

#include "base/links.hpp"
#include "base/runtime_section.hpp"
#include "base/settings.hpp"
#include "base/shared_state.hpp"
#include "heap/mimalloc/arena.hpp"
#include "heap/reservation.hpp"
#include "lifecycle/diversions/diversions.hpp"
#include "lifecycle/diversions/loaded_objects.hpp"
#include "lifecycle/fork.hpp"
#include "machine/affinity.hpp"
#include "machine/machine.hpp"
#include "threads/thread_exit.hpp"
#include "threads/thread_stack.hpp"

// Every sanitizer that has an allocator defines this.
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_allocated_size(const volatile void*);

namespace numatype::detail {
namespace {

constexpr char under_sanitizer[] =
    "this program runs under a sanitizer, which cannot see into placed memory.";
constexpr char no_interposers[] =
    "the executable was not linked with numatype, so its free() could not take placed memory. Call "
    "numatype_enable on it, or link it with the flags of pkg-config --libs numatype.";
constexpr char own_malloc[] =
    "the executable defines its own malloc, or hides numatype's from other libraries. Link that "
    "allocator as a shared library, and keep malloc, free and numatype's symbols exported.";
constexpr char under_valgrind[] =
    "a tool has taken over malloc and free. For valgrind to leave them to numatype, give it "
    "--soname-synonyms=somalloc=nouserintercepts.";
constexpr char no_addresses[] = "there is too little address space. Raise ulimit -v.";

/// Null while placement is on.
constinit const char* reason_to_be_off = no_interposers;

constinit const placing_hook* hooks = nullptr;

bool has_sanitizer() { return __sanitizer_get_allocated_size != nullptr; }

bool has_replaced_operators() {
  const auto is_replaced = [](const operator_family& family) {
    return family.allocate != nullptr || family.deallocate != nullptr;
  };
  return is_replaced(process.replaced[object_form]) || is_replaced(process.replaced[array_form]);
}

/// Newer releases of memcheck run their own function in place of ours, at the same address.
bool reaches_next_allocator() {
  const auto refuse = [](std::size_t) -> void* { return nullptr; };
  const auto next = std::exchange(process.next.malloc, refuse);
  // Volatile, or the compiler would trust that malloc reads no variable of ours.
  void* (*const volatile interposed_malloc)(std::size_t) = std::malloc;
  void* block = interposed_malloc(1);
  process.next.malloc = next;
  if (block == nullptr) return true;
  std::free(block);
  return false;
}

const char* try_to_turn_on(const interposition& found) {
  if (has_sanitizer()) return under_sanitizer;
  if (found.state != &process || found.free != &std::free) return own_malloc;
  if (!reaches_next_allocator()) return under_valgrind;
  choose_reservation();
  divert_allocator_functions();
  record_initial_objects();
  process.uses_own_operators = !has_replaced_operators();
  return nullptr;
}

/// Safe to repeat: a host without the interposers gets here only as the library is loaded.
void prepare_threads() {
  record_start_affinity();
  prepare_thread_exit();
  watch_forks();
}

[[gnu::constructor]] void on_load() {
  prepare_threads();

  const runtime_section section;
  if (reason_to_be_off == nullptr) {
    measure_static_tls();
    arena::configure();
  }
  read_machine();
  // What is going to stop the program should do so now, not after an hour's work.
  if (process_settings().strict) begin_placing();
}

bool is_switched_off() { return process_settings().policy == memory_policy::off; }

void check_remote_policy() {
  if (process_settings().policy != memory_policy::remote || process_usable_nodes().size() > 1)
    return;
  message cause;
  cause.append("NUMATYPE_POLICY=remote needs two nodes, and this process has one.");
  static first_time first;
  degrade(first, cause, "Memory stays with its threads.");
}

[[gnu::noinline]] bool try_to_begin_placing() {
  if (is_switched_off()) return false;
  const runtime_section section;
  if (reason_to_be_off != nullptr || !open_reservation()) {
    message cause;
    cause.append("%s", reason_to_be_off != nullptr ? obstacle_to_placing() : no_addresses);
    static first_time first;
    degrade(first, cause, "Nothing is placed.");
    return false;
  }
  binding_works();  // Says so, if it does not.
  check_remote_policy();
  update_links();
  if (!placing.exchange(true)) placing_hook::run_all();
  return true;
}

}  // namespace

void abi2::start(const interposition& found) noexcept {
  prepare_threads();
  find_stack_fields();
  if (found.state != &process) process = *found.state;
  reason_to_be_off = try_to_turn_on(found);
}

const char* obstacle_to_placing() noexcept {
  return has_sanitizer() ? under_sanitizer : reason_to_be_off;
}

bool can_place() noexcept { return reason_to_be_off == nullptr && !is_switched_off(); }

placing_hook::placing_hook(void (*action)()) noexcept
    : action_(action), next_(std::exchange(hooks, this)) {
  if (is_placing()) action();
}

void placing_hook::run_all() noexcept {
  for (const placing_hook* hook = hooks; hook != nullptr; hook = hook->next_) hook->action_();
}

bool begin_placing() noexcept { return is_placing() || try_to_begin_placing(); }

}  // namespace numatype::detail

[[gnu::visibility("default")]] void numatype_abi1_unguarded(const char* class_name,
                                                            const char* unit) noexcept {
  using namespace numatype::detail;
  message cause;
  cause.append(
      "%.200s is placed, but %.200s was compiled with SCOPE closure and does not see that. Mark the"
      " class NUMATYPE_PLACEABLE in its header, or use SCOPE target.",
      class_name, unit);
  first_time for_this_pair;
  degrade(for_this_pair, cause, "What that unit allocates for it is not placed.");
}
