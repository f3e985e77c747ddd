// All of numatype. docs/api.md is the reference.
#pragma once

#include <numa_nodemap.hpp>
#include <numathreads.hpp>
#include <numatype/allocator.hpp>
#include <numatype/audit.hpp>
#include <numatype/make_on.hpp>
#include <numatype/memory_resource.hpp>
#include <numatype/node_near.hpp>
#include <numatype/numa.hpp>
#include <numatype/per_node.hpp>
#include <numatype/placed_range.hpp>
#include <numatype/replicated.hpp>
#include <numatype/scope.hpp>
#include <numatype/stats.hpp>
#include <numatype/stripe.hpp>
#include <numatype/this_node.hpp>
