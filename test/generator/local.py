"""Words for the rules that build a local and then store it, which makes its root its owner.

    DECLARE              declares the local
    USE                  changes it in a way that allocates
    STORE`root`          is an expression that stores it into the Parts at `root`, such as `p->`
    OUTLIVE`root`death`  does all that around the statement `death`, after which `root` is not
                         evaluated, although it may be named
"""

import random
import re
from typing import NamedTuple


class Local(NamedTuple):
    declaration: str
    use: str
    store: str


LOCALS = [
    Local("Value @_local = $-temporary;", "@_local << $-int;", "value = std::move(@_local)"),
    Local("Value @_local($-int);", "@_local = $-value;", "list.push_back(std::move(@_local))"),
    Local("Value* @_local = $-new;", "*@_local += $-value;", "raw = @_local"),
    Local("std::string @_local = $-text;", "step(@_local.append($-text).size());",
          "text = std::move(@_local)"),
    Local("auto @_local = std::make_unique<Value>(#);", "@_local.reset(new Value($-int));",
          "owned = std::move(@_local)"),
]

# The first group is the root, and the second its death.
OUTLIVINGS = [
    r"DECLARE if ($-bool) { STORE`\1`; } else { \2 USE }",
    r"DECLARE \2 USE if (never()) STORE`\1`;",
    r"\2 DECLARE USE if (never()) STORE`\1`;",
    r"\2 DECLARE while (never()) { STORE`\1`; break; }",
    r"\2 try { DECLARE USE require(never()); STORE`\1`; } catch (const Failure&) { $-statement }",
]


def with_local(rule: str, chance: random.Random) -> str:
    if "DECLARE" not in rule and "OUTLIVE" not in rule:
        return rule
    local = chance.choice(LOCALS)
    rule = re.sub(r"OUTLIVE`(.*?)`(.*?)`", chance.choice(OUTLIVINGS), rule)
    rule = re.sub(r"STORE`(.*?)`", rf"(\1{local.store})", rule)
    return rule.replace("DECLARE", local.declaration).replace("USE", local.use)
