// All that generated programs use. Much of it is `noinline` only to spare the optimiser's time.
#pragma once

#include <functional>
#include <memory>
#include <numatype/make_on.hpp>
#include <numatype/numa.hpp>
#include <numatype/scope.hpp>
#include <tuple>

#include "callback.hpp"
#include "driver.hpp"
#include "holders.hpp"
#include "poison.hpp"
#include "task.hpp"
#include "values.hpp"
