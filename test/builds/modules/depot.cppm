// A module that imports another, and uses numa<> itself.
module;
#include <numatype.hpp>
export module depot;
export import stack;

export Stack* stack_on_node_two() { return new numa<Stack, 2>(); }
