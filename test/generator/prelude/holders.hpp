// The objects that programs store into, and those through which they reach them.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "poison.hpp"
#include "values.hpp"

/// A member of each sort that can own memory.
struct Parts {
  [[gnu::noinline]] Parts() = default;
  [[gnu::noinline]] virtual ~Parts() { digest(); }

  [[gnu::noinline]] unsigned digest() const {
    unsigned sum = value.get() + raw->get() + owned->get() + text.size();
    for (const Value& each : list) sum = sum * 3 + each.get();
    for (const auto& each : table) sum = sum * 3 + each.second.get();
    return show("digest", sum);
  }

  Value value;
  Value* raw = new Value(2);
  std::unique_ptr<Value> owned = std::make_unique<Value>(3);
  std::vector<Value> list{Value(4)};
  std::map<unsigned, Value> table;
  std::string text;
};

struct Holder : Parts, Mortal {
  [[gnu::noinline]] Holder() = default;
  [[gnu::noinline]] ~Holder() override { delete inner; }

  Parts* inner = new Parts;
  std::unique_ptr<Parts> child = std::make_unique<Parts>();
  int node = 1;
};

/// An aggregate, for structured bindings and for throwing.
struct Route : Mortal {
  Parts* to;
  Parts* back;
};

/// Tuple-like. A `get` too many shows in the output.
struct Ticket : Mortal {
  template <std::size_t I>
  Parts*& get() {
    return stops[show("get", I)];
  }

  Parts* stops[2];
};

// NOLINTBEGIN(bugprone-std-namespace-modification): these are meant to be specialised
template <>
struct std::tuple_size<Ticket> : std::integral_constant<std::size_t, 2> {};

template <std::size_t I>
struct std::tuple_element<I, Ticket> : std::type_identity<Parts*> {};
// NOLINTEND(bugprone-std-namespace-modification)
