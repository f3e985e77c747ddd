// The report treats make_on as it does numa<>.
// RUN: %verify -fplugin-arg-numatype-report
#include <numatype.hpp>

struct Stack {
  int* top;  // expected-remark {{Stack::top: int* -> numa<int,2>*}}
  void push() { top = new int(); }  // expected-remark {{this allocation follows make_on<Stack>(2)}}
};

struct Queue {
  long* first;  // expected-remark {{Queue::first: long* -> numa<long,k>*}}
};

void make(int node) {
  const auto stack = numatype::make_on<Stack>(2);  // expected-remark {{make_on<Stack>(2) is on node 2}} expected-remark {{follows make_on<Stack>(2)}}
  const auto queue = numatype::make_on<Queue>(node);  // expected-remark {{make_on<Queue>(k) is on a node that is chosen at run time}} expected-remark {{follows make_on<Queue>(k)}}
  queue->first = new long();  // expected-remark {{this allocation follows make_on<Queue>(k)}}
}
