// The calls that fork a region are redirected, and each thread of the team takes on the forker's
// errand before it runs the body. A worker keeps it until its next region, because it may still run
// tasks at the closing barrier. The team itself is set up with no node current: it outlives the
// owner.
#include "owner/threads/openmp.hpp"

#include <alloca.h>

#include <cstdarg>
#include <cstdint>
#include <optional>
#include <type_traits>

#include "base/runtime_section.hpp"
#include "lifecycle/diversions/loaded_objects.hpp"
#include "lifecycle/diversions/redirect.hpp"
#include "lifecycle/lifecycle.hpp"
#include "owner/threads/viewpoint.hpp"

namespace numatype::detail {
namespace {

/// How many regions this thread has forked and not yet joined.
constinit thread_local int open_regions = 0;

class region {
 public:
  region() noexcept { ++open_regions; }
  ~region() { --open_regions; }

  void enter() const noexcept {
    if (forker_ != &this_thread) return take_on(work_);
    this_thread.current = work_.node;
  }

 private:
  const thread_state* forker_ = &this_thread;
  errand work_ = errand_for(this_thread.current);
  current_slot_override for_the_team_{ordinary_slot};
};

// GCC's interface, which libomp has too.

struct gomp_region {
  /// GOMP_parallel_reductions reads this from the start of the data.
  void* reductions;
  void (*body)(void*);
  void* data;
  region team;

  static void run(void* self) {
    const auto& forked = *static_cast<const gomp_region*>(self);
    forked.team.enter();
    forked.body(forked.data);
  }
};

/// One for each name, since each has its own original. `Rest` is what follows the data.
template <int Name, class Result, class... Rest>
struct gomp_fork {
  static inline Result (*real)(void (*)(void*), void*, Rest...);

  static Result call(void (*body)(void*), void* data, Rest... rest) {
    void* reductions = nullptr;
    if constexpr (!std::is_void_v<Result>) reductions = *static_cast<void**>(data);
    gomp_region forked{reductions, body, data, {}};
    return real(gomp_region::run, &forked, rest...);
  }

  static redirection named(symbol_name name) { return {name, call, real}; }
};

template <int Name>
using gomp_loop = gomp_fork<Name, void, unsigned, long, long, long, long, unsigned>;

template <int Name>
using gomp_runtime_loop = gomp_fork<Name, void, unsigned, long, long, long, unsigned>;

// Clang's interface: the body takes each shared variable as one more argument.

using microtask = void(std::int32_t*, std::int32_t*, ...);

void (*real_fork_call)(void*, std::int32_t, microtask*, ...);
int (*invoke_microtask)(microtask*, int, int, int, void**, void**);

struct kmp_region {
  microtask* body;
  int count;
  void** arguments;
  region team;

  static void run(const std::int32_t* global_id, const std::int32_t* id, const kmp_region* forked) {
    forked->team.enter();
    void* exit_frame = nullptr;
    invoke_microtask(forked->body, *global_id, *id, forked->count, forked->arguments, &exit_frame);
  }
};

void fork_call(void* location, std::int32_t count, microtask* body, ...) {
  auto** const arguments = static_cast<void**>(alloca((count + 1) * sizeof(void*)));
  std::va_list list;
  va_start(list, body);
  for (int index = 0; index < count; ++index) arguments[index] = va_arg(list, void*);
  va_end(list);
  const kmp_region forked{body, count, arguments, {}};
  real_fork_call(location, 1, reinterpret_cast<microtask*>(kmp_region::run), &forked);
}

auto gomp_forks() {
  return std::array{
      gomp_fork<0, void, unsigned, unsigned>::named("GOMP_parallel"),
      gomp_fork<0, unsigned, unsigned, unsigned>::named("GOMP_parallel_reductions"),
      gomp_fork<0, void, unsigned, unsigned, unsigned>::named("GOMP_parallel_sections"),
      gomp_loop<0>::named("GOMP_parallel_loop_static"),
      gomp_loop<1>::named("GOMP_parallel_loop_dynamic"),
      gomp_loop<2>::named("GOMP_parallel_loop_guided"),
      gomp_loop<3>::named("GOMP_parallel_loop_nonmonotonic_dynamic"),
      gomp_loop<4>::named("GOMP_parallel_loop_nonmonotonic_guided"),
      gomp_runtime_loop<0>::named("GOMP_parallel_loop_runtime"),
      gomp_runtime_loop<1>::named("GOMP_parallel_loop_nonmonotonic_runtime"),
      gomp_runtime_loop<2>::named("GOMP_parallel_loop_maybe_nonmonotonic_runtime")};
}

/// Empty unless the library has Clang's interface.
std::optional<redirection> kmp_fork_in(const elf_object& library) {
  const std::uintptr_t invoke = function_in(library, "__kmp_invoke_microtask");
  if (invoke == 0) return std::nullopt;
  invoke_microtask = reinterpret_cast<decltype(invoke_microtask)>(invoke);
  return redirection{"__kmpc_fork_call", fork_call, real_fork_call};
}

const placing_hook watch_initial_runtimes([] {
  redirect(gomp_forks());
  for (const elf_object& library : initial_objects()) {
    if (const auto fork = kmp_fork_in(library)) return redirect({&*fork, 1});
  }
});

}  // namespace

bool is_openmp_runtime(const elf_object& library) noexcept {
  return library.defines("GOMP_parallel") || library.defines("__kmpc_fork_call");
}

void watch_regions_of(const elf_object& runtime) noexcept {
  const bool is_initial = initial_object_at(runtime.some_address()) != nullptr;
  if (open_regions != 0 || (is_initial && !is_placing())) return;
  redirect_in(runtime, gomp_forks());
  if (const auto fork = kmp_fork_in(runtime)) redirect_in(runtime, {&*fork, 1});
}

}  // namespace numatype::detail
