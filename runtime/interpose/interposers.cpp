// The interposers are one unit, so that they make one object file and reach their state directly.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "entry_points.cpp"
#include "fibers.cpp"
#include "malloc.cpp"
#include "mappings.cpp"
#include "operators.cpp"
#include "rehome.cpp"
#include "relays.cpp"
#include "start.cpp"
#include "threads.cpp"
// NOLINTEND(bugprone-suspicious-include)
