// makecontext, which tells the library where a fiber's stack is.
#include <dlfcn.h>
#include <ucontext.h>

#include <cstdint>
#include <numatype/abi.hpp>

// makecontext takes any number of integers. These are the ones that come in registers; a tail call
// leaves the rest where they are.
#if defined(__x86_64__)
#define NUMATYPE_REGISTERS(type) type a, type b, type c, type d, type e
#else
#define NUMATYPE_REGISTERS(type) type a, type b, type c, type d, type e, type f, type g
#endif

namespace {

void (*next_makecontext)(ucontext_t*, NUMATYPE_REGISTERS(std::uintptr_t)) noexcept = nullptr;

void find_next_makecontext() {
  next_makecontext = reinterpret_cast<decltype(next_makecontext)>(dlsym(RTLD_NEXT, "makecontext"));
}

// Early, because dlsym takes the loader's lock and clears what dlerror would say.
[[gnu::used,
  gnu::section(".preinit_array")]] void (*const start_fiber_interposer)() = find_next_makecontext;

}  // namespace

extern "C" [[gnu::weak]] void numatype_makecontext(ucontext_t* context,
                                                   NUMATYPE_REGISTERS(std::uintptr_t)) noexcept
    __asm__("makecontext");

void numatype_makecontext(ucontext_t* context, NUMATYPE_REGISTERS(std::uintptr_t)) noexcept {
  if (next_makecontext == nullptr) find_next_makecontext();
  const stack_t& stack = context->uc_stack;
  numatype_abi1_fiber_stack(static_cast<char*>(stack.ss_sp) + stack.ss_size, stack.ss_size);
  [[clang::musttail]] return next_makecontext(context, NUMATYPE_REGISTERS());
}

#undef NUMATYPE_REGISTERS
