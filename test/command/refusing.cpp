// refusing CALL,... COMMAND...: runs a command for which some system calls fail with EPERM, as they
// do in a container.

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <utility>
#include <vector>

int main(int count, char** arguments) {
  if (count < 3) return 2;
  constexpr std::pair<const char*, unsigned> calls[] = {{"mbind", SYS_mbind},
                                                        {"set_mempolicy", SYS_set_mempolicy},
                                                        {"get_mempolicy", SYS_get_mempolicy},
                                                        {"move_pages", SYS_move_pages}};
  std::vector<sock_filter> filter{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr))};
  for (const auto& [name, number] : calls) {
    if (std::strstr(arguments[1], name) == nullptr) continue;
    filter.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, number, 0, 1));
    filter.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM));
  }
  filter.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));

  const sock_fprog program{static_cast<unsigned short>(filter.size()), filter.data()};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
      prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0)
    execvp(arguments[2], arguments + 2);
  std::perror("refusing");
  return 1;
}
