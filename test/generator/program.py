"""Derives a C++ program from a seed."""

import random
import re
from dataclasses import dataclass, replace

from grammar import BOX_RULES, LEAVES, VALUE_RULES

Rules = dict[str, list[str]]


def merged(*tables: Rules) -> Rules:
    return {kind: [rule for table in tables for rule in table.get(kind, [])] for kind in LEAVES}


@dataclass(frozen=True)
class Scope:
    """The rules that may be used at some point of a program."""

    leaves: Rules
    rules: Rules

    def with_variables(self, **names: str) -> "Scope":
        # Twice, to favour variables over the globals.
        return replace(self, leaves=merged(self.leaves, {k: [n, n] for k, n in names.items()}))

    def with_rules(self, rules: Rules) -> "Scope":
        return replace(self, rules=merged(self.rules, rules))


class Deriver:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.names = 0

    def derive(self, kind: str, scope: Scope, depth: int) -> str:
        ends = depth <= 0 or (kind != "statement" and self.random.random() < 0.35)
        rule = self.random.choice(scope.leaves[kind] if ends else scope.rules[kind])
        return self.expand(rule, scope, depth - 1)

    def expand(self, rule: str, scope: Scope, depth: int) -> str:
        self.names += 1
        name = f"v{self.names}"
        inner = scope
        if declaration := re.match(r"(\w+): ", rule):
            inner = scope.with_variables(**{declaration[1]: name})
            rule = rule[declaration.end():]

        def fill(token: re.Match[str]) -> str:
            if token[0] == "@":
                return name
            if token[0] == "#":
                return str(self.random.randrange(100))
            return self.derive(token[2], inner if token[1] else scope, depth)

        return re.sub(r"[@#]|\$(\+?)([a-z]+)", fill, rule)


BOX = """\
Value global_value;
struct Box {
  explicit Box(unsigned n);
  Box& self(unsigned n) { number += n; return *this; }
  unsigned digest() const {
    unsigned sum = number + value.get() + cache.get() + raw->get() + owned->get() + text.size();
    for (const Value& each : list) sum = sum * 3 + each.get();
    for (const auto& each : table) sum = sum * 3 + each.second.get();
    return show("digest", sum + slots[0].get() + slots[1].get());
  }
  Value change(Value given, unsigned n = default_number(Value(#)));
  Value inspect(const Value& given) const;
  template <class T> unsigned generic(T&& given, Value fallback = Value(#).twice());
  virtual Value dispatch(Box& other);
  virtual ~Box() { step(number); }

  static unsigned default_number(const Value& given) { return peek(given); }
  unsigned number;
  Value value;
  mutable Value cache = Value(step(#)) + Value(#);
  Value slots[2] = {Value(#), step(#)};
  Value* raw = new Value(#);
  std::unique_ptr<Value> owned = std::make_unique<Value>(#);
  std::vector<Value> list{Value(#)};
  std::map<unsigned, Value> table;
  std::string text;
  Box* next;
};
extern Box anchor;
Box* cursor;
Box* placed;
Box::Box(unsigned n) : number(n), value(n < 100 ? Value(n) : $temporary), text(label(n)),
                       next(&anchor) {
  if (n >= 100) { $statement }
}
Box anchor(#);
"""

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

RUN_START = """\
void run() {
  cursor = new Box(#);
  placed = new numa<Box, 1>(#);
"""
RUN_STEP = '  try { $statement } catch (const Failure&) { step(0); }\n  show_current_node();\n'
RUN_END = "  anchor.digest(); cursor->digest(); placed->digest();\n}\n"


def program(seed: int) -> str:
    """A namespace `program_<seed>` whose `run()` prints all that it does."""
    deriver = Deriver(seed)
    scope = Scope(LEAVES, VALUE_RULES)
    text = deriver.expand(BOX, scope, depth=2)
    scope = scope.with_rules(BOX_RULES)
    for definition, variables, calls in FUNCTIONS:
        text += deriver.expand(definition, scope.with_variables(**variables), depth=3) + "\n"
        scope = scope.with_rules(calls).with_rules(calls)
    text += deriver.expand(RUN_START + RUN_STEP * 10 + RUN_END, scope, depth=4)
    return f"namespace program_{seed} {{\n{text}}}\n"


def unit(seeds: range) -> str:
    """A source file that runs many programs, and starts a line of output for each."""
    calls = "".join(f'  show("\\nseed ", {seed});\n  program_{seed}::run();\n' for seed in seeds)
    programs = "".join(map(program, seeds))
    return f'#include "prelude.hpp"\n{programs}int main() {{\n{calls}  std::puts("");\n}}\n'
