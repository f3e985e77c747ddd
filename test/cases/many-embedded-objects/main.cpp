// A hundred thousand numa<> objects that live inside other objects, destroyed in creation order.
#include <deque>
#include <vector>

#include "../../support/check.hpp"
#include "numatype.hpp"

struct Session {
  numa<std::vector<int>, 1> near;
  numa<std::vector<int>, 3> far;
};

int main() {
  std::deque<Session> sessions(50'000);
  for (Session& session : sessions) {
    session.near.push_back(1);
    session.far.push_back(3);
  }
  for (; !sessions.empty(); sessions.pop_front()) {
    expect_on(sessions.front().near.data(), 1, "first member's buffer");
    expect_on(sessions.front().far.data(), 3, "second member's buffer");
  }
  return finish();
}
