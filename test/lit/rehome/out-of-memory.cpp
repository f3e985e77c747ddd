// If the node has no room, the move still happens. No handler runs, and errno is as it was.
// RUN: %run_everywhere
#include <sys/resource.h>

#include <cerrno>
#include <cstdlib>

#include "Inputs/elsewhere.hpp"

using Rows = std::vector<std::vector<char>>;

Rows&& small_and_large() {
  Rows&& rows = ordinary([] { return Rows(2, {'x'}); });
  rows[1].reserve(1 << 30);
  return std::move(rows);
}

void take(Rows& to, Rows&& from) noexcept {
  errno = EDOM;
  to = std::move(from);
  std::printf("errno kept: %d, equal: %d\n", errno == EDOM, to == Rows(2, {'x'}));
  show("small", to[0].data());
  show("large", to[1].data());
}

int main() {
  std::set_new_handler(std::abort);
  Rows& to = placed<Rows>(1, 2, std::vector{'y'});
  Rows&& from = small_and_large();

  rlimit before;
  getrlimit(RLIMIT_AS, &before);
  const rlimit no_room{rlim_t{3} << 29, before.rlim_max};
  setrlimit(RLIMIT_AS, &no_room);
  take(to, std::move(from));
  // CHECK: errno kept: 1, equal: 1
  // CHECK-NEXT: small: node 1
  // CHECK-NEXT: large: ordinary

  setrlimit(RLIMIT_AS, &before);
  take(to, small_and_large());
  // CHECK: errno kept: 1, equal: 1
  // CHECK-NEXT: small: node 1
  // CHECK-NEXT: large: node 1
}
