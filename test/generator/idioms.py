"""Topics for the corners of the language, and for the idioms that the ownership rule follows."""

from lifetimes import MAYBE_DEAD

CATCHES = [
    "lvalue: try { throw $temporary; } catch (Value @) { $+statement $box.value = std::move(@); }",
    "lvalue: try { throw $temporary; } catch (Value& @) { @ = $+value; $+statement }",
    "try { throw $pointer; } catch (Parts* @) { DECLARE USE STORE`@->`; }",
    "{ DECLARE try { USE throw $pointer; } catch (Parts* @) { STORE`@->`; } }",
    "{ DECLARE try { throw Route{{}, $pointer, cursor}; } catch (Route& @) { STORE`@.to->`; } }",
    "{ DECLARE try { throw Route{{}, cursor, $pointer}; } catch (Route @) { STORE`@.back->`; } }",
    "box: void @_call(Box& @) try { risky($+int); $+statement }"
    "  catch (const Failure& failure) { @.raw = new Value(failure.number); } => @_call($box);",
]

# A suspension is never part of a `$statement`, so no numatype::scope spans one.
SUSPEND = "co_await std::suspend_always();"
# A local whose default member initialisers have a `this` that is not the coroutine's.
REQUEST = ("struct @_Request { std::vector<std::unique_ptr<Value>> parts;"
           "  Value* first = parts.emplace_back(std::make_unique<Value>($int)).get();"
           "  Value copy = *first + $value; };")

COROUTINES = [
    "box: $task @_call(Box& @, Value given) { DECLARE co_yield $+temporary; USE STORE`@.`;"
    "  @.value = std::move(given); }"
    " => { auto @ = @_call($box, $value); $lvalue = @.resume(); $statement @.finish(); }",
    "$task @_call(Box* one, Box* other) { one->raw = $new; " + SUSPEND + " other->raw = $new; }"
    " => { auto @ = @_call($pointer, $pointer); @.resume(); if ($bool) @.finish(); }",
    REQUEST + "$task @_call() { @_Request request{}; co_yield request.copy; $statement }"
    " => @_call().finish();",
    REQUEST + "struct @_Server : Holder { $task serve() { @_Request request{}; " + SUSPEND +
    "  value = std::move(request.copy); } }; => @_Server().serve().finish();",
    REQUEST + " => { auto @ = [&]() -> $task { @_Request request{}; co_yield request.copy;"
    "  $statement }; @().finish(); }",
    "struct @_Server : Holder { $task serve() { OUTLIVE`inner->`" + SUSPEND + "` co_return; } };"
    " => { auto* @ = new @_Server; auto @_task = @->serve(); @_task.resume(); delete @;"
    "  @_task.finish(); }",
    "$task @_call(Parts*& root) { OUTLIVE`root->`" + SUSPEND + "` }"
    " => { Holder* @ = $holder; auto @_task = @_call(@->inner); @_task.resume(); delete @;"
    "  @_task.finish(); }",
    "{ Box* @_root = $pointer;"
    "  auto* @ = new MortalClosure([&]() -> $task { OUTLIVE`@_root->`" + SUSPEND + "` });"
    "  auto @_task = @->closure(); @_task.resume(); delete @; @_task.finish(); }",
]


def with_binding_packs(body: str) -> str:
    """A rule that calls `body` on a Route, if the compiler has structured-binding packs."""
    return ("template <class T> void @_call(T* route) {\n"
            f"#if __cpp_structured_bindings >= 202411L\n{body}\n#endif\n}}"
            " => { auto* @ = new Route{{}, $pointer, cursor}; poison_stack(); @_call(@); }")


PACKS = [
    "box: template <class... T> void @_call(Box& @, T&&... given) {"
    "  (@.list.push_back(std::forward<T>(given)), ...); $+statement }"
    " => @_call($box, $value, $temporary);",
    "template <class... T> void @_call(T*... roots) { DECLARE USE"
    "  (... || (odd(step(#)) && (STORE`roots->`, true))); } => @_call($pointer, $pointer);",
    "template <class... T> void @_call(T*... roots) { DECLARE (STORE`roots->`, ...); }"
    " => { @_call($pointer); @_call(); }",
    "template <class... T> auto @_later(T... given) { return [...held = std::move(given)]"
    "  (Box& to) mutable { ((to.value = std::move(held)), ...); }; }"
    " => @_later($temporary, $value)($box);",
    "[](Box& to, auto&&... given) { (to.value << ... << peek(given)); }($box, $value, $value);",
    with_binding_packs("DECLARE auto& [...rest, back] = *route; (STORE`rest->`, ...);"),
    with_binding_packs("auto [...all] = *route; ((all->raw = new Value(step(#))), ...);"),
    with_binding_packs("auto& [...all] = *route; OUTLIVE`all...[0]->`delete route;`"),
]

# Clang lets a computed goto reach every label in its outermost function, so each has its own.
MACHINE = ("static void* const table[] = {&&grow, &&keep, &&stop}; unsigned steps = 0; DECLARE"
           "  const unsigned first = $+int % 3; goto* table[first];"
           "  grow: { USE $+statement } goto* table[++steps < 2 ? 0 : 1];"
           "  keep: STORE`@.`; goto* table[2]; stop: step(steps);")

GOTOS = [
    "box: inline void @_call(Box& @) { " + MACHINE + " } => @_call($box);",
    "box: const auto @_call = [](Box& @) { " + MACHINE + " }; => @_call($box);",
    "struct @_Machine : Holder { void run() { void* next = &&again; unsigned steps = 0;"
    "  again: list.push_back($temporary); if (++steps == 2) next = &&stop; goto* next; stop:; } };"
    " => @_Machine().run();",
    "void @_call(Box* root) { DECLARE void* next = &&store; if ($bool) next = &&change;"
    "  goto* next; change: root = $pointer; USE store: STORE`root->`; } => @_call($pointer);",
    "void @_call(Box* given) { Box* root = nullptr; again: DECLARE"
    "  if (!root) { root = given; goto again; } STORE`root->next->`; } => @_call($pointer);",
]

# Long enough that a plugin which doubles its work with each call never finishes.
LINKS = 40

CHAINS = [
    "{ Box& @_root = $box; std::string @; @" + '.append("#")' * LINKS + ";"
    "  @_root.text = std::move(@); }",
    "{ Box* @_root = $pointer; Value @ = $temporary; @" + " << #u" * LINKS + ";"
    "  @_root->value = std::move(@); }",
    "$box" + ".self(#)" * LINKS + ".raw = $new;",
    "{ Box* @ = $pointer; DECLARE STORE`@" + "->next" * LINKS + "->`; }",
    "$box.value = $temporary" + ".twice()" * (LINKS // 4) + ";",
    "template <int N> void @_pass(Box& to, Value&& given) {"
    "  if constexpr (N == 0) to.value = std::move(given);"
    "  else @_pass<N - 1>(to, std::move(given)); }"
    f" => @_pass<{LINKS // 4}>($box, $temporary);",
]

TIES = [
    "std::tie($lvalue, $lvalue) = std::pair<Value, Value>($temporary, $temporary);",
    "{ Box& @ = $box; std::tie(@.raw, @.text) = std::tuple<Value*, std::string>($new, $text); }",
    "std::tie($box.value, std::ignore) = std::pair<Value, Value>($temporary, #);",
    "{ Box* @ = nullptr;"
    "  std::tie(@->value, @->next->cache) = (@ = $pointer, std::pair<Value, Value>($value, #)); }",
    "{" + MAYBE_DEAD + "std::tie(@->inner->value, @->inner->value) ="
    "  std::pair<Value, Value>(require(@_alive), $temporary); }",
]

SCOPES = [
    "{ const numatype::scope @(# % 4); $statement $statement }",
    "{ const numatype::scope @(numatype::interleaved); $statement risky($int); }",
    "{ Box* @_root = $pointer; DECLARE { const numatype::scope @($int % 4); USE }"
    "  STORE`@_root->`; }",
    "{ const numatype::scope @(1); DECLARE { const numatype::scope @_inner(numatype::ordinary);"
    "  $statement } STORE`anchor.`; }",
    "{ std::vector<std::unique_ptr<Value>> @_all; const numatype::scope @(2);"
    "  @_all.push_back(std::make_unique<Value>($temporary)); $statement }",
]


def moved_to(node: str) -> str:
    return f"numatype::make_on<decltype(@_local)>({node}, std::move(@_local));"


# No node is 99, so reading the node before its time ends the program.
MAKE_ON = [
    "{ const int @ = $int % 4; DECLARE USE " + moved_to("@") + " }",
    "{ DECLARE USE " + moved_to("$int % 4") + " }",
    "{ int @ = 99; DECLARE USE @ = 1; " + moved_to("@") + " }",
    "{ const int @ = $bool ? 99 : 2; DECLARE USE if (@ < 4) " + moved_to("@") + " }",
    "{ const int @ = $bool ? 99 : 2; DECLARE require(@ < 4); " + moved_to("@") + " }",
    "{" + MAYBE_DEAD + "DECLARE require(@_alive); " + moved_to("@->node") + " }",
    "{ Holder* @ = $holder; const int& @_node = @->node; DECLARE delete @; USE"
    "  if (never()) " + moved_to("@_node") + " }",
    "{ Box& @_root = $box; Value @ = $temporary;"
    "  @_root.owned = numatype::make_on<Value>(# % 4, std::move(@)); }",
]

RESULTS = [
    "lvalue: struct @_Factory { Value @; Value make() { $+statement return @ + $+value; } };"
    " => { @_Factory @; $lvalue = @.make(); }",
    "struct @_Factory : Holder { virtual Value* make() { ++node; return $new; } };"
    " => { @_Factory @; $box.raw = @.make(); }",
    "struct @_Factory : Holder { Value* make() { Value* made = $new; if ($bool) raw = made;"
    "  return made; } }; => { @_Factory @; $box.raw = @.make(); }",
    "struct @_Factory : Holder { auto take() { DECLARE USE if (never()) STORE``;"
    "  return @_local; } }; => { Box& @ = $box; auto @_local = @_Factory().take(); STORE`@.`; }",
    "struct @_Factory : Holder { Value last() { delete this; return $temporary; } };"
    " => $box.value = (new @_Factory)->last();",
]

KEEP = "void @_keep(Parts* to, Value given) { to->list.push_back(std::move(given)); }"

ARGUMENTS = [
    KEEP + "void @_pass(Value given, Box& to) { $statement @_keep(&to, std::move(given)); }"
    " => @_pass($value, $box);",
    KEEP + "void @_pass(Box* to, Value&& given) { if (to) @_keep(to->next, std::move(given)); }"
    " => { Box* @ = $bool ? $pointer : nullptr; @_pass(@, $temporary); }",
    KEEP + "void @_pass(Box*& to, Value given) { @_keep(to->next, std::move(given)); }"
    " => { Box* @ = nullptr; @_pass(@, (@ = $pointer, $temporary)); }",
    KEEP + "void @_pass(Holder* to, Value given, bool alive) {"
    "  if (alive) @_keep(to->inner, std::move(given)); }"
    " => {" + MAYBE_DEAD + "Value @_given = $temporary; @_pass(@, std::move(@_given), @_alive); }",
    "struct @_Filler { @_Filler(Box& to, Value* given) { to.raw = given; $statement } };"
    " => { @_Filler @($box, $new); }",
    "struct @_Keeper { @_Keeper(Value given) : kept(std::move(given)) {} Value kept; };"
    "struct @_Outer : @_Keeper { @_Outer(Value given) : @_Keeper(std::move(given)) {} };"
    " => { Value @ = $temporary; $box.raw = &(new @_Outer(std::move(@)))->kept; }",
    "{ Box* @_root = nullptr; auto @ = [&](Value given) { @_root->value = std::move(given); };"
    "  @((@_root = $pointer, $temporary)); }",
    "{ Holder* @ = $holder; auto @_keep = [&root = @->inner](Value given) {"
    "    if (never()) root->value = std::move(given); }; delete @; @_keep($temporary); }",
]
