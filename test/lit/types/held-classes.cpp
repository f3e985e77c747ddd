// A class that cannot be a base is held, and keeps its constructors and operators.
// RUN: %run
#include <compare>
#include <iostream>
#include <show.hpp>
#include <sstream>
#include <string>
#include <vector>

struct Sealed final {
  std::vector<int> rows;
  Sealed(int count, int value) : rows(count, value) {}
  Sealed(std::initializer_list<int> values) : rows(values) {}
  auto operator<=>(const Sealed&) const = default;
};

template <class Char>
std::basic_ostream<Char>& operator<<(std::basic_ostream<Char>& out, const Sealed& sealed) {
  return out << sealed.rows.size();
}

struct Row final {
  double weight;
  std::string name;
};

union Word {
  long integer;
  double real;
};

int main() {
  numa<Sealed, 1> counted(5, 0);
  const numa<Sealed, 2> listed{5, 0};
  std::cout << counted << listed << (counted < listed) << (listed == listed) << '\n';  // CHECK: 5211
  counted = listed;
  std::cout << (counted == Sealed{5, 0}) << std::endl;  // CHECK: 1
  counted->rows.resize(100);
  show("grown", counted->rows.data());  // CHECK: grown: node 1

  const numa<Sealed, 3> copied = listed;
  show("copied", copied->rows.data());  // CHECK: copied: node 3

  const numa<Row, 2> row{1, std::string(40, 'r')};
  show("aggregate", row->name.data());  // CHECK: aggregate: node 2

  const numa<const std::string, 3> fixed(40, 'f');
  show("const", fixed->data());  // CHECK: const: node 3

  const numa<Word, 1> word{7};
  numa<int[3], 1> array{4, 5, 6};
  std::printf("%ld %d\n", word->integer, array[2]);  // CHECK: 7 6
}
