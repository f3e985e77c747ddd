// thread_numa<k>, start_thread and pin_this_thread.
#pragma once

#include <numa_nodemap.hpp>
#include <numatype/threads.hpp>
