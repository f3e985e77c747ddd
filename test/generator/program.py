"""Derives a C++ program from a seed."""

from collections.abc import Sequence

from derive import Deriver, Rules, Scope
from grammar import BOX_RULES, LEAVES, VALUE_RULES
from topics import TOPICS

BOX = """\
Value global_value;
struct Box : Parts {
  [[gnu::noinline]] explicit Box(unsigned n);
  [[gnu::noinline]] ~Box() override { step(number); }
  Box& self(unsigned n) { number += n; return *this; }
  unsigned digest() const {
    return show("box", Parts::digest() + number + cache.get() + slots[0].get() + slots[1].get());
  }
  Value change(Value given, unsigned n = default_number(Value(#)));
  Value inspect(const Value& given) const;
  template <class T> unsigned generic(T&& given, Value fallback = Value(#).twice());
  virtual Value dispatch(Box& other);

  static unsigned default_number(const Value& given) { return peek(given); }
  unsigned number;
  mutable Value cache = Value(step(#)) + Value(#);
  Value slots[2] = {Value(#), step(#)};
  Value first;
  Box* next;
};
extern Box anchor;
Box* cursor;
Box* placed;
Box::Box(unsigned n) : number(n), first(n < 100 ? Value(n) : $temporary), next(&anchor) {
  if (n >= 100) { $statement }
}
Box anchor(#);"""

# Each function, the variables in its scope, and the rules by which later functions call it.
FUNCTIONS: list[tuple[str, dict[str, str], Rules]] = [
    (
        "Value Box::inspect(const Value& given) const {\n"
        "  cache = $value; $statement return given + $value;\n}",
        {"lvalue": "cache", "pointer": "static_cast<Box*>(next)"},
        {"temporary": ["$box.inspect($value)"]},
    ),
    (
        "Value Box::change(Value given, unsigned n) {\n"
        "  $statement if ($bool) return given; $statement return $value;\n}",
        {"box": "(*this)", "lvalue": "given", "int": "n"},
        {"temporary": ["$box.change($value)", "Box($int).change($value, $int)"]},
    ),
    (
        "template <class T> unsigned Box::generic(T&& given, Value fallback) {\n"
        "  value = std::forward<T>(given); $statement return $int;\n}",
        {"box": "(*this)", "lvalue": "fallback"},
        {"int": ["$box.generic($value)", "$pointer->generic($int)"]},
    ),
    (
        "Value Box::dispatch(Box& other) {\n  $statement other.value = $value; return $value;\n}",
        {"box": "(*this)"},
        {"temporary": ["$pointer->dispatch($box)"]},
    ),
    (
        "void link(Box* box, Value& out) {\n  $statement $statement out = $value;\n}",
        {"box": "(*box)", "lvalue": "out"},
        {"statement": ["link($pointer, $lvalue);", "link(&$box, $lvalue);"]},
    ),
]

RUN_START = "void run() {\n  cursor = new Box(#);\n  placed = new numa<Box, 1>(#);\n"
RUN_END = "  anchor.digest(); cursor->digest(); placed->digest();\n}"
TURNS = 4


def run_function(deriver: Deriver, scope: Scope, seed: int) -> str:
    """Consecutive seeds take the topics' rules in turn, so that a short run has them all."""
    rules = scope.rules["topic"]
    text = deriver.expand(RUN_START, scope, depth=0)
    for turn in range(seed * TURNS, (seed + 1) * TURNS):
        for rule, depth in ("$statement", 4), (rules[turn % len(rules)], 3):
            step = deriver.expand(rule, scope, depth)
            text += f"  try {{ {step} }} catch (const Failure&) {{ step(0); }}\n  end_step();\n"
    return text + RUN_END


def program(seed: int, topics: Sequence[str]) -> str:
    """A namespace `program_<seed>` whose `run()` prints all that it does."""
    deriver = Deriver(seed)
    scope = Scope(LEAVES, VALUE_RULES)
    deriver.define(BOX, scope, depth=2)
    scope = scope.with_rules(BOX_RULES)
    scope = scope.with_rules({"topic": [rule for name in topics for rule in TOPICS[name]]})
    for definition, variables, calls in FUNCTIONS:
        deriver.define(definition, scope.with_variables(**variables), depth=3)
        scope = scope.with_rules(calls).with_rules(calls)
    run = run_function(deriver, scope, seed)
    return "\n".join([f"namespace program_{seed} {{", *deriver.definitions, run, "}\n"])


def unit(seeds: range, topics: Sequence[str]) -> str:
    """A source file that runs many programs, and gives each a line of output."""
    programs = "".join(program(seed, topics) for seed in seeds)
    calls = "".join(f"  run_program({seed}, program_{seed}::run);\n" for seed in seeds)
    return f'#include "prelude.hpp"\n{programs}int main() {{\n{calls}  std::puts("");\n}}\n'
