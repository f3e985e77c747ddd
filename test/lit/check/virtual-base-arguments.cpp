// RUN: %verify
#include <numatype/numa.hpp>
#include <sstream>

struct Base {
  int value = 0;
  Base() = default;
  explicit Base(int initial) : value(initial) {}
};

struct Derived : virtual Base {
  Derived() {}
  explicit Derived(int initial) : Base(initial) {}  // expected-note {{the constructor}}
  explicit Derived(char /*tag*/) : Derived(7) {}    // expected-note {{the constructor}}
  explicit Derived(double elsewhere);               // expected-note {{the constructor}}
};
struct Copied : virtual Base {};  // expected-note {{the constructor}}

struct Interface {
  virtual ~Interface() = default;
};
struct Implementation : virtual Interface {
  explicit Implementation(int elsewhere);
};

void construct(const Copied& plain) {
  const numa<Derived, 1> quiet;
  const numa<Derived, 1> copy(quiet);
  const numa<Implementation, 1> stateless(1);
  const numa<std::ostringstream, 1> stream(std::ios::app);

  const numa<Derived, 1> given(1);        // expected-error {{would not initialise the virtual base 'Base' as 'Derived' does; use numatype::make_on<Derived>}}
  const numa<Derived, 1> delegated('c');  // expected-error {{would not initialise}}
  const numa<Derived, 1> unseen(1.0);     // expected-error {{may not initialise}}
  const numa<Copied, 1> sliced(plain);    // expected-error {{would not initialise}}
}
