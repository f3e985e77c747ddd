// A gate skips its guard if the callee's marker allows it, or if a string has room.
// REQUIRES: x86-64
// RUN: %numatype_cxx -O2 -std=c++17 -c %s -o %t.o
// RUN: %numatype_cxx -O2 -c -DCALLEES %s -o %t.new.o && %cxx %t.o %t.new.o %libs -o %t && %t | FileCheck %s
// RUN: %cxx -O2 -c -DCALLEES %s -o %t.old.o && %cxx %t.o %t.old.o %libs -o %t && %t | FileCheck %s
// RUN: llvm-nm %t.new.o | FileCheck %s --check-prefix=MARKERS --implicit-check-not=Log5adoptEv.numatype_never --implicit-check-not=makev.numatype_

// MARKERS-DAG: _ZN3Log5adoptEv.numatype_asks_receiver
// MARKERS-DAG: _ZN3Log5clearEv.numatype_never_asks
// MARKERS-DAG: _ZN3LogC1Ev.numatype_asks_receiver
struct Log {
  int* kept;
  Log();
  void adopt();
  void clear();
};
int* make();

#ifdef CALLEES
Log::Log() : kept(new int) {}
void Log::adopt() { kept = new int; }
void Log::clear() { kept = nullptr; }
int* make() { return new int; }
#else
#include <show.hpp>
#include <string>

struct Writer {
  Log log;
  int* made = nullptr;
  std::string text;

  [[gnu::noinline]] void call_all(Log& other) {
    log.adopt();
    other.adopt();
    made = make();
  }

  [[gnu::noinline]] void change(int how, std::size_t length) {
    static const char letters[100] = {};
    if (how == 0) text.append(letters, length - text.size());
    if (how == 1) text.append(length - text.size(), 'x');
    if (how == 2) text.resize(length);
    if (how == 3) text.assign(letters, length);
    if (how == 4) text.replace(0, 2, letters, length + 2 - text.size());
  }
};

int main() {
  Writer* writer = new numa<Writer, 1>();
  show("constructor", writer->log.kept);  // CHECK: constructor: node 1
  Log local;
  writer->call_all(local);
  show("member", writer->log.kept);  // CHECK-NEXT: member: node 1
  show("local", local.kept);         // CHECK-NEXT: local: node 1
  show("result", writer->made);      // CHECK-NEXT: result: node 1

  // Each buffer is ordinary, and stays so only for as long as it has room.
  int wrong = 0;
  for (int how = 0; how < 5; ++how) {
    for (const std::size_t capacity : {15, 40}) {
      for (std::size_t length = capacity - 1; length <= capacity + 1; ++length) {
        std::string* fresh = new std::string(capacity, 'x');
        fresh->resize(5);
        std::string().swap(writer->text);
        writer->text.swap(*fresh);
        const void* before = writer->text.data();
        writer->change(how, length);
        const void* after = writer->text.data();
        wrong += writer->text.size() != length;
        wrong += length > capacity ? numatype::node_of(after) != 1 : after != before;
      }
    }
  }
  std::printf("strings: %d wrong\n", wrong);  // CHECK-NEXT: strings: 0 wrong
}
#endif
