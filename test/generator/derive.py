"""Expands rules into C++.

In a rule:

    #            a number
    @            a name that is new for each use of the rule
    kind: ...    at the start, declares `@` as a variable of that kind
    $kind        a derivation of that kind, which may use the variables around the rule
    $+kind       one that may use `@` as well
    $-kind       one that uses no variable but the globals
    ... => ...   a definition that goes before the enclosing function, and then the rule proper

local.py adds a few words in capitals.
"""

import random
import re
from dataclasses import dataclass, field, replace

from local import with_local

Rules = dict[str, list[str]]

DECLARATION = re.compile(r"(\w+): ")
TOKEN = re.compile(r"@|#(?!if|endif)|\$(?P<sees>[+-]?)(?P<kind>[a-z]+)")
# These end only where the depth is used up.
STATEMENTS = ("statement", "topic")


def merged(first: Rules, second: Rules) -> Rules:
    return {kind: first.get(kind, []) + second.get(kind, []) for kind in first | second}


@dataclass(frozen=True)
class Scope:
    """The rules that may be used at some point of a program."""

    leaves: Rules
    rules: Rules
    variables: Rules = field(default_factory=dict)

    def with_variables(self, **names: str) -> "Scope":
        # Twice, to favour variables over the globals.
        return replace(self, variables=merged(self.variables,
                                              {kind: [name] * 2 for kind, name in names.items()}))

    def without_variables(self) -> "Scope":
        return replace(self, variables={})

    def with_rules(self, rules: Rules) -> "Scope":
        return replace(self, rules=merged(self.rules, rules))

    def endings(self, kind: str) -> list[str]:
        return self.leaves[kind] + self.variables.get(kind, [])


class Deriver:
    """Expands the rules of one program, and collects its definitions."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.names = 0
        self.definitions: list[str] = []

    def define(self, rule: str, scope: Scope, depth: int) -> None:
        self.definitions.append(self.expand(rule, scope, depth))

    def _derive(self, kind: str, scope: Scope, depth: int) -> str:
        ends = depth <= 0 or (kind not in STATEMENTS and self.random.random() < 0.35)
        choices = scope.endings(kind) if ends or kind not in scope.rules else scope.rules[kind]
        return self.expand(self.random.choice(choices), scope, depth - 1)

    def expand(self, rule: str, scope: Scope, depth: int) -> str:
        self.names += 1
        name = f"v{self.names}"
        declared = {}
        if declaration := DECLARATION.match(rule):
            declared = {declaration[1]: name}
            rule = rule[declaration.end():]

        def filled(text: str, around: Scope) -> str:
            scopes = {"": around, "+": around.with_variables(**declared),
                      "-": around.without_variables()}

            def fill(token: re.Match[str]) -> str:
                if token["kind"]:
                    return self._derive(token["kind"], scopes[token["sees"]], depth)
                return name if token[0] == "@" else str(self.random.randrange(100))

            return TOKEN.sub(fill, text)

        definition, _, use = with_local(rule, self.random).rpartition(" => ")
        if definition:
            self.definitions.append(filled(definition, scope.without_variables()))
        return filled(use, scope)
