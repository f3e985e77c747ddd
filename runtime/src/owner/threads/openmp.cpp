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

#include "lifecycle/diversions/loaded_objects.hpp"
#include "lifecycle/diversions/redirect.hpp"
#include "lifecycle/lifecycle.hpp"
#include "owner/threads/joining.hpp"
#include "owner/threads/viewpoint.hpp"

namespace numatype::detail {
namespace {

/// How many regions this thread has forked and not yet joined.
constinit thread_local int open_regions = 0;

class region {
 public:
  region() noexcept {
    ++open_regions;
    this_thread.current = ordinary_slot;
  }

  region(const region&) = delete;
  region& operator=(const region&) = delete;

  ~region() {
    --open_regions;
    this_thread.current = node_for(own_viewpoint().home);
  }

  void enter() const noexcept {
    if (forker_ == &this_thread) {
      this_thread.current = work_.node;
    } else if (has_joined_itself()) {
      const slot home = own_viewpoint().home;
      take_on({node_for(home), {home, work_.view.lenders}});
    } else {
      take_on(work_);
    }
  }

 private:
  /// A thread that has joined a node, perhaps in this region, uses that if there is no owner.
  slot node_for(slot home) const noexcept {
    return work_.node == work_.view.home ? home : work_.node;
  }

  const thread_state* forker_ = &this_thread;
  errand work_ = errand_for(this_thread.current);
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
  static inline constinit original<Result(void (*)(void*), void*, Rest...)> real;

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

constinit original<void(void*, std::int32_t, microtask*, ...)> real_fork_call;
constinit original<void(void*, std::int32_t, microtask*, ...)> real_fork_teams;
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

template <auto& Real>
void kmp_fork(void* location, std::int32_t count, microtask* body, ...) {
  auto** const arguments = static_cast<void**>(alloca((count + 1) * sizeof(void*)));
  std::va_list list;
  va_start(list, body);
  for (int index = 0; index < count; ++index) arguments[index] = va_arg(list, void*);
  va_end(list);
  const kmp_region forked{body, count, arguments, {}};
  Real(location, 1, reinterpret_cast<microtask*>(kmp_region::run), &forked);
}

auto gomp_forks() {
  return std::array{
      gomp_fork<0, void, unsigned, unsigned>::named("GOMP_parallel"),
      gomp_fork<0, unsigned, unsigned, unsigned>::named("GOMP_parallel_reductions"),
      gomp_fork<0, void, unsigned, unsigned, unsigned>::named("GOMP_parallel_sections"),
      gomp_fork<1, void, unsigned, unsigned, unsigned>::named("GOMP_teams_reg"),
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
std::optional<std::array<redirection, 2>> kmp_forks_in(const elf_object& library) {
  const std::uintptr_t invoke = function_in(library, "__kmp_invoke_microtask");
  if (invoke == 0) return std::nullopt;
  invoke_microtask = reinterpret_cast<decltype(invoke_microtask)>(invoke);
  return std::array{redirection{"__kmpc_fork_call", kmp_fork<real_fork_call>, real_fork_call},
                    redirection{"__kmpc_fork_teams", kmp_fork<real_fork_teams>, real_fork_teams}};
}

const placing_hook watch_initial_runtimes([] {
  redirect(gomp_forks());
  for (const elf_object& library : initial_objects()) {
    if (const auto forks = kmp_forks_in(library)) return redirect(*forks);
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
  if (const auto forks = kmp_forks_in(runtime)) redirect_in(runtime, *forks);
}

}  // namespace numatype::detail
