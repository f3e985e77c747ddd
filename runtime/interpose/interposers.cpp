// The interposers are one unit, so that they make one object file and reach their state directly.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "entry_points.cpp"
#include "malloc.cpp"
#include "operators.cpp"
#include "start.cpp"
// NOLINTEND(bugprone-suspicious-include)
