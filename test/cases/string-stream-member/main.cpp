// A string stream member grows inside the C++ library's own compiled code.
#include <sstream>
#include <string>

#include "../../support/check.hpp"
#include "numatype.hpp"

struct Journal {
  std::ostringstream text;
  void record(int key) { text << "put " << key << '\n'; }
};

int main() {
  numa<Journal, 2>* inside = new numa<Journal, 2>();
  numa<Journal, 3>* outside = new numa<Journal, 3>();
  Journal plain;
  for (int i = 0; i < 500; ++i) {
    inside->record(i);
    outside->text << "put " << i << '\n';
    plain.record(i);
  }
  expect(plain.text.view().ends_with("put 499\n"), "text");
  expect(inside->text.view() == plain.text.view(), "text written by a method");
  expect(outside->text.view() == plain.text.view(), "text written from outside");
  expect_on(inside->text.view().data(), 2, "buffer grown by a method");
  expect_on(outside->text.view().data(), 3, "buffer grown from outside");
  expect_on(plain.text.view().data(), 0, "plain object's buffer");
  delete inside;
  delete outside;
  return finish();
}
