// The guards of optimised code. They do as `enter` does, but in assembly, because nearly every
// register holds an argument of the callee's. abi.hpp says which holds what; rax alone is free.
#ifdef __x86_64__
#include <cstddef>
#include <numatype/abi.hpp>

#include "interposers.hpp"

using namespace numatype::detail;

// Goes on to its end if the owner defers, or if the thread's current slot settles it.
#define NUMATYPE_ASK(owner, shortcut) \
  "cmp %p[process]+%c[end](%%rip), " owner "\n" \
  "jae 2f\n" \
  "mov " owner ", %%rax\n" \
  "sub %p[process]+%c[begin](%%rip), %%rax\n" \
  "jae .Lin_window%=\n" \
  "2: mov %p[process]+%c[mask](%%rip), %%eax\n" \
  "and " owner "d, %%eax\n"                                     \
  "shr %[cell_shift], %%eax\n"                                  \
  "add %p[process]+%c[cells](%%rip), %%rax\n"                   \
  "cmpb $0, (%%rax)\n"                                          \
  "jne .Lask_enter%=\n" shortcut "mov " owner ", %%rax\n"       \
  "sub " NUMATYPE_THREAD(stack_begin) ", %%rax\n"               \
  "cmp " NUMATYPE_THREAD(stack_size) ", %%rax\n"                \
  "jae .Lelsewhere%=\n" \
  "1:\n"

#define NUMATYPE_THREAD(field) "%%fs:_ZN8numatype6detail4abi211this_threadE@TPOFF+%c[" #field "]"

#define NUMATYPE_RELAY(ask_inner, inner) \
  asm(ask_inner                                                                              \
      NUMATYPE_ASK("%%r9", "cmpw $0, " NUMATYPE_THREAD(current) "\n je 1f\n")                \
      "jmp *%%r10\n"                                                                         \
                                                                                             \
      ".Lin_window%=:\n"                                                                     \
      "shr %[slice_shift], %%rax\n"                                                          \
      "shl $2, %%rax\n"                                                                      \
      "add %p[process]+%c[slices](%%rip), %%rax\n"                                           \
      "movzbl %c[answer](%%rax), %%eax\n"                                                    \
      "test %%eax, %%eax\n"                                                                  \
      "jz .Lask_enter%=\n"                                                                   \
      ".Lanswered%=:\n" \
      "cmp %%ax, " NUMATYPE_THREAD(current) "\n" \
      "jne 1f\n" \
      "jmp *%%r10\n" \
      "1: movzwl " NUMATYPE_THREAD(current) ", %%r9d\n" \
      "mov %%ax, " NUMATYPE_THREAD(current) "\n" \
      "jmp *%%r11\n" \
      \
      ".Lelsewhere%=:\n"                                                                     \
      "cmp %[null_page], " inner "\n" \
      "jb .Lask_enter%=\n" \
      "cmp %[null_page], %%r9\n" \
      "jb .Lask_enter%=\n" \
      "xor %%eax, %%eax\n"                                                                   \
      "cmpb $0, " NUMATYPE_THREAD(stack_is_known) "\n"                                       \
      "jne .Lanswered%=\n"                                                                   \
                                                                                             \
      ".Lask_enter%=:\n"                                                                     \
      "push %%rdi\n .cfi_adjust_cfa_offset 8\n"                                              \
      "push %%rsi\n .cfi_adjust_cfa_offset 8\n"                                              \
      "push %%r11\n .cfi_adjust_cfa_offset 8\n"                                              \
      "mov " inner ", %%rdi\n"                                                               \
      "mov %%r9, %%rsi\n"                                                                    \
      "call %p[enter]\n"                                                                     \
      "pop %%r11\n .cfi_adjust_cfa_offset -8\n"                                              \
      "pop %%rsi\n .cfi_adjust_cfa_offset -8\n"                                              \
      "pop %%rdi\n .cfi_adjust_cfa_offset -8\n"                                              \
      "mov %%eax, %%r9d\n"                                                                   \
      "test %%eax, %%eax\n"                                                                  \
      "cmove %%r10, %%r11\n"                                                                 \
      "jmp *%%r11" ::[process] "Ws"(&process),                                               \
      [enter] "Ws"(&numatype_abi1_enter2),                                                   \
      [begin] "i"(offsetof(process_state, reservation_begin)),                               \
      [end] "i"(offsetof(process_state, reservation_end)),                                 \
      [slices] "i"(offsetof(process_state, slices)),                                         \
      [mask] "i"(offsetof(process_state, filter) + tracked_filter::mask_offset()),           \
      [cells] "i"(offsetof(process_state, filter) + tracked_filter::cells_offset()),         \
      [cell_shift] "i"(tracked_filter::cell_shift), [slice_shift] "i"(slice_shift),          \
      [answer] "i"(layout::slice_answer), [null_page] "i"(null_page_size),                   \
      [current] "i"(offsetof(thread_state, current)),                                        \
      [stack_is_known] "i"(offsetof(thread_state, stack_is_known)),                          \
      [stack_begin] "i"(offsetof(thread_state, stack_begin)),                                \
      [stack_size] "i"(offsetof(thread_state, stack_size)))

static_assert(sizeof(slice) == 1 << 2);

[[gnu::weak, gnu::naked]] void numatype_abi1_relay() { NUMATYPE_RELAY("", "%%r9"); }

[[gnu::weak, gnu::naked]] void numatype_abi1_relay2() {
  NUMATYPE_RELAY(NUMATYPE_ASK("%%r8", ""), "%%r8");
}

#undef NUMATYPE_RELAY
#undef NUMATYPE_THREAD
#undef NUMATYPE_ASK
#endif
