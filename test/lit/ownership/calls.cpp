// A non-const member call is the receiver's; a const method's result, the caller's.
// RUN: %run_everywhere
#include <map>
#include <memory>
#include <show.hpp>
#include <string>
#include <vector>

struct Box {
  std::string text;
  void keep(std::string given) { text = std::move(given); }
  void copy(const std::string& given) { text = given; }
  std::string* clone() const { return new std::string(text); }
};

struct Factory {
  int* make() { return new int(); }
};
struct Holder {
  int* cell;
  std::string* text;
};

Box* choose(std::vector<Box*>& boxes) { return boxes.back(); }

int main() {
  std::vector<Box*> boxes{new numa<Box, 1>(), new numa<Box, 2>()};
  boxes[0]->keep(std::string(40, 'e'));
  show("element", boxes[0]->text.data());  // CHECK: element: node 1
  choose(boxes)->keep(std::string(40, 'c'));
  show("result", boxes[1]->text.data());  // CHECK: result: node 2

  std::map<int, std::string> local;
  boxes[0]->copy(local[0]);
  show("reference argument", &local[0]);  // CHECK: reference argument: ordinary

  show("const result", boxes[0]->clone());  // CHECK: const result: ordinary
  Holder* holder = new numa<Holder, 3>();
  holder->text = boxes[0]->clone();
  show("stored result", holder->text->data());  // CHECK: stored result: node 3

  static Factory stateless;
  holder->cell = stateless.make();
  show("factory", holder->cell);  // CHECK: factory: node 3

  void (Box::*method)(const std::string&) = &Box::copy;
  (boxes[1]->*method)(std::string(400, 'm'));
  show("method pointer", boxes[1]->text.data());  // CHECK: method pointer: node 2
}
