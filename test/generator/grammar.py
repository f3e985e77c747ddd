"""The grammar of generated programs. Whatever it derives is free of undefined behaviour.

derive.py explains the notation, and topics.py adds the rules of the kind `topic`.

Three habits keep the programs defined. Nothing that a raw pointer member reaches is ever freed.
Elements of containers are assigned to, but never bound to a reference. Operands with side effects
meet only in calls and in operators that sequence them.
"""

# The rules that end a derivation. Variables in scope do so too.
LEAVES = {
    "int": ["#u", "step(#)"],
    "bool": ["odd(step(#))"],
    "temporary": ["Value(#)"],
    "value": ["Value(#)"],
    "lvalue": ["global_value"],
    "new": ["new Value(#)"],
    "text": ["label(#)"],
    "box": ["anchor", "(*placed)"],
    "pointer": ["cursor"],
    "holder": ["new Holder", "static_cast<Holder*>(new numa<Holder, 1>)"],
    "task": ["Task", "MortalTask"],
    "statement": ["step(#);"],
    "topic": ["step(#);"],
}

# Rules that need no Box, so its constructor and default arguments can use them.
VALUE_RULES = {
    "int": [
        "mix($int, $int)", "peek($value)", "risky($int)", "($bool ? $int : $int)",
        "(step($int), $int)", "($new)->get()", "unsigned($text.size())",
        "($bool ? throw Failure{$int} : $int)", "[&] { $statement return $int; }()",
        "lvalue: [&](auto @) { return mix(peek(@), $+int); }($temporary)",
        "std::function<unsigned()>([&] { return $int; })()",
        "peek(Pair{$value, $value}.second)", "unsigned(sizeof(Value(#)) + noexcept(new Value(#)))",
    ],
    "bool": ["odd($int)", "($bool && $bool)", "($bool || $bool)"],
    "temporary": [
        "Value($int)", "Value{$int}", "Value($value)", "($value + $value)", "$value.twice()",
        "$value[($int)]", "Value($bool ? $temporary : $value)", "($bool ? $temporary : $temporary)",
        "(step($int), $temporary)", "Value(Pair{.first = $value}.first)",
        "lvalue: [&] { Value @ = $value; $+statement return @; }()",
        "lvalue: [&, @ = $temporary]() mutable { return @ + $+value; }()",
    ],
    "value": ["$temporary", "$temporary", "$lvalue", "std::move($lvalue)"],
    "lvalue": [
        "($lvalue = $value)", "($lvalue += $value)", "($lvalue << $int << $int)",
        "($bool ? $lvalue : $lvalue)", "(*$new)",
    ],
    "new": [
        "new Value($value)", "new Value{$int}", "new Value[2]{$value, $value}",
        "new (std::nothrow) Value($int)", "($bool ? $new : $new)",
        "std::make_unique<Value>($temporary).release()",
    ],
    "text": ["label($int)", "($text + $text)", "($bool ? $text : $text)"],
    "statement": [
        "$lvalue = $value;", "peek($value);", "delete new Value($value);",
        "if ($bool) { $statement } else { $statement }",
        "int: for (unsigned @ = 0; @ < 2; ++@) { $+statement if ($+bool) break; }",
        "switch ($int % 3) { case 0: { $statement } [[fallthrough]]; case 1: { $statement } }",
        "try { $statement $statement } catch (const Failure&) { $statement }",
        "try { $statement } catch (...) { $statement throw; }",
        "lvalue: { Value @ = $value; $+statement $+lvalue = std::move(@); }",
        "lvalue: { static Value @ = $value; $+statement }",
        "lvalue: { thread_local Value& @ = *$new; $+statement }",
        "lvalue: { Value&& @ = $temporary; $+statement }",
        "lvalue: { auto [@, @_second] = Pair{$value, $value}; $+statement }",
        "lvalue: for (Value @ : {$temporary, $temporary}) { $+statement }",
    ],
}

BOX_RULES = {
    "int": ["$box.number", "($box.number = $int)", "peek(*$box.owned)", "$box.digest()"],
    "lvalue": [
        "$box.value", "$box.value", "$box.cache", "$box.slots[($int) % 2]", "(*$box.raw)",
        "$pointer->value", "($box.*(&Box::value))",
    ],
    "new": ["($box.raw = $new)"],
    "box": ["(*$pointer)", "($bool ? $box : $box)", "(step($int), $box)", "$box.self($int)"],
    "pointer": [
        "$box.next", "$pointer->next", "(new Box($int))", "(cursor = $pointer)",
        "static_cast<Box*>(new numa<Box, 3>($int))", "($box.next = $pointer)",
        "($bool ? $pointer : $pointer)",
    ],
    "statement": [
        "$topic", "$topic", "$topic", "$topic",
        "$box.raw = $new;", "$pointer->raw = $new;", "$pointer->next = $pointer;",
        "$box.value = $value;", "$box.number += $int;", "$box.list.push_back($value);",
        "$box.list.emplace_back($int);", "$box.list.back() = $value;",
        "$box.list = {$value, $value};", "$box.table[($int) % 4] = $value;",
        "$box.owned = std::make_unique<Value>($temporary);", "$box.owned.reset(new Value($value));",
        "*$box.owned = $value;", "$box.text = $text;", "$box.text.append($text).append($text);",
        "delete new numa<Box, 2>($int);", "std::swap($box.value, $box.value);",
        "box: { Box @($int); $+statement $+statement }",
        "box: { numa<Box, 2> @_placed($int); Box& @ = @_placed; $+statement $+statement }",
        "box: { Box& @ = $box; $+statement }",
        "pointer: { Box* @ = $pointer; $+statement @ = $+pointer; $+statement }",
        "pointer: { Box* @ = new Box($int); $+statement $+box.next = @; }",
        "{ Value* @ = $new; $statement $box.raw = @; }",
        # The right side runs first, and changes what the left side means.
        "{ Box* @ = nullptr; @->next->raw = (@ = $pointer, $new); }",
        "{ Box* @ = $pointer; @->value = (@ = $pointer, $temporary); }",
        "{ Box* @ = $pointer; @->next->raw = [&] { @->next = $pointer; return $new; }(); }",
        "{ unsigned @ = 1u << 30; $box.slots[@] = (@ = 1, $temporary); }",
        "{ Box* @ = $bool ? $pointer : nullptr; @ && (@->raw = $new); }",
    ],
}
