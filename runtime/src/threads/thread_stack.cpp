// pthread_getattr_np takes a lock and calls malloc, and a guard may first need its thread's stack
// in a signal handler. So the bounds are read from glibc's descriptor of the thread.
#include "threads/thread_stack.hpp"

#include <link.h>
#include <pthread.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <span>

#include "base/runtime_section.hpp"
#include "base/shared_state.hpp"

extern "C" void* __libc_stack_end;

namespace numatype::detail {
namespace {

/// Three words of the descriptor. For the first thread they are 0, `__libc_stack_end` and 0.
struct stack_fields {
  std::uintptr_t begin;
  std::size_t size;
  std::size_t guard_size;
};

constexpr std::size_t farthest_fields = 2048;

/// From the start of the descriptor. 0 if they were not found.
constinit std::size_t fields_offset = 0;

/// How far a thread's thread-locals reach from its descriptor, which is the same for all threads.
/// They lie below it on x86-64, and above it on AArch64.
constinit std::ptrdiff_t static_tls_begin = 0;
constinit std::ptrdiff_t static_tls_end = 0;

const stack_fields& fields_at(std::size_t offset) {
  return *reinterpret_cast<const stack_fields*>(pthread_self() + offset);
}

/// pthread_getattr_np would read /proc/self/maps for this thread, and may find no /proc.
address_range first_thread_stack() {
  constexpr std::size_t assumed_limit = 4 * gibibyte;
  rlimit limit{assumed_limit, assumed_limit};
  getrlimit(RLIMIT_STACK, &limit);
  const std::size_t size = std::min<std::size_t>(limit.rlim_cur, assumed_limit);
  const std::uintptr_t top = getauxval(AT_RANDOM);  // The kernel puts these bytes above all frames.
  return {top - size, size};
}

address_range stack_from_attributes() {
  const std::uintptr_t here = address_of(__builtin_frame_address(0));
  if (gettid() == getpid() && first_thread_stack().contains(here)) return first_thread_stack();

  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return {};
  void* begin = nullptr;
  std::size_t size = 0;
  pthread_attr_getstack(&attributes, &begin, &size);
  pthread_attr_destroy(&attributes);
  return {address_of(begin), size};
}

int include_module(dl_phdr_info* module, std::size_t /*size*/, void* /*data*/) {
  if (module->dlpi_tls_data == nullptr) return 0;
  const auto begin =
      static_cast<std::ptrdiff_t>(address_of(module->dlpi_tls_data) - pthread_self());
  // On the other side is what a library that was opened later got from malloc.
  const bool are_above = address_of(&this_thread) > pthread_self();
  if ((begin > 0) != are_above) return 0;
  const std::span segments(module->dlpi_phdr, module->dlpi_phnum);
  const auto size = std::ranges::find(segments, PT_TLS, &Elf64_Phdr::p_type)->p_memsz;
  static_tls_begin = std::min(static_tls_begin, begin);
  static_tls_end = std::max(static_tls_end, begin + static_cast<std::ptrdiff_t>(size));
  return 0;
}

}  // namespace

void find_stack_fields() noexcept {
  for (std::size_t offset = 0; offset < farthest_fields && fields_offset == 0; offset += 8) {
    const stack_fields& found = fields_at(offset);
    if (found.begin == 0 && found.size == address_of(__libc_stack_end)) fields_offset = offset;
  }
}

void measure_static_tls() noexcept { dl_iterate_phdr(include_module, nullptr); }

address_range this_thread_stack() noexcept {
  if (fields_offset == 0) return stack_from_attributes();
  const stack_fields& stack = fields_at(fields_offset);
  if (stack.begin == 0) return first_thread_stack();
  return {stack.begin + stack.guard_size, stack.size - stack.guard_size};
}

address_range thread_locals() noexcept {
  return {pthread_self() + static_tls_begin,
          static_cast<std::size_t>(static_tls_end - static_tls_begin)};
}

void look_up_stack() noexcept {
  if (this_thread.stack_size != 0) return;
  const runtime_section section;
  address_range stack = this_thread_stack();
  // Thread-locals lie at the top of a stack's mapping, yet answer for themselves.
  const std::uintptr_t top = thread_locals().begin;
  if (stack.contains(top)) stack.size = top - stack.begin;

  // In this order, because a signal handler may look at any point.
  this_thread.stack_begin = stack.begin;
  std::atomic_signal_fence(std::memory_order_release);
  this_thread.stack_size = stack.size;
}

}  // namespace numatype::detail
