// Finds the allocator and the operators that the program would have used without numatype, and
// starts the runtime, before any constructor runs.
#include <dlfcn.h>
#include <link.h>

#include <climits>
#include <cstdlib>
#include <cstring>
#include <new>
#include <span>

#include "interposers.hpp"

namespace numatype::detail {
namespace {

template <class Function>
void find_next(Function*& result, const char* name) {
  result = reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

/// False while the search is under way: before glibc 2.34 dlsym calls calloc, and copes with null.
bool find_next_allocator() {
  static bool searching = false;
  if (searching) return false;
  searching = true;
  c_allocator next{};
  find_next(next.malloc, "malloc");
  find_next(next.calloc, "calloc");
  find_next(next.realloc, "realloc");
  find_next(next.free, "free");
  find_next(next.memalign, "memalign");
  find_next(next.aligned_alloc, "aligned_alloc");
  find_next(next.posix_memalign, "posix_memalign");
  find_next(next.usable_size, "malloc_usable_size");
  process.next = next;
  searching = false;
  return true;
}

/// Stands in for one function of the next allocator, in case it is needed even before start-up.
template <auto Member, class Result, class... Args>
Result find_then_call(Args... args) {
  return find_next_allocator() ? (process.next.*Member)(args...) : Result();
}

/// The path of the library that holds a function. dladdr would also search all of its symbols.
const char* library_of(void* function) {
  struct search {
    std::uintptr_t address;
    const char* path;
  } wanted{address_of(function), ""};
  const auto visit = [](dl_phdr_info* library, std::size_t /*size*/, void* data) {
    auto& state = *static_cast<search*>(data);
    for (const auto& segment : std::span(library->dlpi_phdr, library->dlpi_phnum)) {
      const std::uintptr_t offset = state.address - library->dlpi_addr - segment.p_vaddr;
      if (segment.p_type == PT_LOAD && offset < segment.p_memsz) state.path = library->dlpi_name;
    }
    return 0;
  };
  dl_iterate_phdr(visit, &wanted);
  return wanted.path;
}

/// Whether a library's operator is a mere front for its malloc, or for anyone's.
bool is_stock_operator(void* function) {
  const char* path = library_of(function);
  for (const char* stock : {"/libstdc++.so", "/libc++.so", "/libc++abi.so", "/libmimalloc",
                            "/libjemalloc", "/libtcmalloc", "/libtbbmalloc_proxy"}) {
    if (std::strstr(path, stock) != nullptr) return true;
  }
  return path == library_of(reinterpret_cast<void*>(process.next.malloc));
}

/// The executable's replacement of an operator, else a shared library's, else `inherited`.
template <class Function>
Function* find_replacement(Function* in_force, std::type_identity_t<Function*> ours,
                           const char* mangled_name, std::type_identity_t<Function*> inherited) {
  if (in_force != ours) return in_force;
  void* next = dlsym(RTLD_NEXT, mangled_name);
  return next == nullptr || is_stock_operator(next) ? inherited : reinterpret_cast<Function*>(next);
}

static_assert(sizeof(std::size_t) * CHAR_BIT == 64, "these are the names on 64-bit Linux");

#define NUMATYPE_FIND(name, mangled, ours, inherited) \
  find_replacement(unwrapped(__real_##mangled, ::name), ours, #mangled, inherited)

operator_family find_object_operators() {
  return {NUMATYPE_FIND(operator new, _Znwm, numatype_new, nullptr),
          NUMATYPE_FIND(operator delete, _ZdlPv, numatype_delete, nullptr),
          NUMATYPE_FIND(operator new, _ZnwmSt11align_val_t, numatype_new_aligned, nullptr),
          NUMATYPE_FIND(operator delete, _ZdlPvSt11align_val_t, numatype_delete_aligned, nullptr)};
}

operator_family find_array_operators(const operator_family& objects) {
  return {NUMATYPE_FIND(operator new[], _Znam, numatype_new_array, objects.allocate),
          NUMATYPE_FIND(operator delete[], _ZdaPv, numatype_delete_array, objects.deallocate),
          NUMATYPE_FIND(operator new[], _ZnamSt11align_val_t, numatype_new_array_aligned,
                        objects.allocate_aligned),
          NUMATYPE_FIND(operator delete[], _ZdaPvSt11align_val_t, numatype_delete_array_aligned,
                        objects.deallocate_aligned)};
}

#undef NUMATYPE_FIND

void note_own_operators(auto*... operators) {
  process.own_operators = {reinterpret_cast<const void*>(operators)...};
}

bool owns_malloc_family() {
  return NUMATYPE_PUBLIC(malloc) == numatype_malloc && NUMATYPE_PUBLIC(free) == numatype_free &&
         NUMATYPE_PUBLIC(calloc) == numatype_calloc && NUMATYPE_PUBLIC(realloc) == numatype_realloc;
}

void* public_malloc(std::size_t size) { return NUMATYPE_PUBLIC(malloc)(size); }
void public_free(void* block) { NUMATYPE_PUBLIC(free)(block); }

void route_ordinary_operators(form kind) {
  // With windows, and nothing replaced, a placed block never gets as far as these.
  if (process.uses_own_operators) {
    process.ordinary_new[kind] = process.next.malloc;
    process.ordinary_delete[kind] = process.next.free;
  }
  const operator_family& replaced = process.replaced[kind];
  if (replaced.allocate != nullptr) process.ordinary_new[kind] = replaced.allocate;
  if (replaced.deallocate != nullptr) process.ordinary_delete[kind] = replaced.deallocate;
}

}  // namespace

inline namespace abi2 {

[[gnu::weak]] constinit process_state process{
    .reservation_begin = 0,
    .reservation_end = 0,
    .direct_delete_end = 0,
    .slices = nullptr,
    .filter = {},
    .uses_own_operators = false,
    .ordinary_new = {public_malloc, public_malloc},
    .ordinary_delete = {public_free, public_free},
    .next = {find_then_call<&c_allocator::malloc>, find_then_call<&c_allocator::calloc>,
             find_then_call<&c_allocator::realloc>, find_then_call<&c_allocator::free>,
             find_then_call<&c_allocator::memalign>, find_then_call<&c_allocator::aligned_alloc>,
             find_then_call<&c_allocator::posix_memalign>,
             find_then_call<&c_allocator::usable_size>},
    .replaced = {},
    .own_operators = {}};

[[gnu::weak]] __thread thread_state this_thread = new_thread_state;

}  // namespace abi2

/// Weak, and safe to call twice, because a link line may name this object twice.
[[gnu::weak, gnu::visibility("hidden")]] void start_interposers() {
  static bool started = false;
  if (started) return;
  started = true;

  find_next_allocator();
  process.replaced[object_form] = find_object_operators();
  process.replaced[array_form] = find_array_operators(process.replaced[object_form]);
  note_own_operators(numatype_new, numatype_new_array, numatype_delete, numatype_delete_array,
                     numatype_delete_sized, numatype_delete_array_sized);
  start({&process, owns_malloc_family() ? numatype_free : nullptr});
  route_ordinary_operators(object_form);
  route_ordinary_operators(array_form);
}

[[gnu::used,
  gnu::section(".preinit_array")]] static void (*const before_constructors)() = start_interposers;

}  // namespace numatype::detail
