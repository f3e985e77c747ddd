"""Topics in which something dies while code that names it still runs.

The program never touches the dead, and a plugin that reads an owner too early or too late does.
What dies is a Mortal, so that such a read faults. After a closure's death only `$-` is safe, since
any variable from outside would be a capture.
"""

CLOSURES = [
    "{ Box* @_root = $pointer; Callback @;"
    "  @.set([&] { $statement OUTLIVE`@_root->`@.reset();` }); @(); }",
    "{ Box& @_root = $box; Callback @; @.set([&] { OUTLIVE`@_root.`@.reset();` }); @(); }",
    "{ Box* @_root = $pointer; Callback @;"
    "  @.set([@_root, self = &@] { OUTLIVE`@_root->`self->reset();` }); @(); }",
    "{ Callback @; @.set([root = std::make_unique<Parts>(), &@]() mutable {"
    "    OUTLIVE`root->`@.reset();` }); @(); }",
    "{ Box* @_root = $pointer; Callback @;"
    "  @.set([&] { [&] { OUTLIVE`@_root->`@.reset();` }(); }); @(); }",
    "struct @_Session : Holder {"
    "  void run() { done.set([this] { OUTLIVE``done.reset();` }); done(); } Callback done; };"
    " => @_Session().run();",
    "struct @_Session : Holder {"
    "  void run() { done.set([this] { OUTLIVE`inner->`delete this;` }); done(); } Callback done; };"
    " => (new @_Session)->run();",
]

DANGLING = [
    "{ Holder* @ = $holder; Parts*& @_root = @->inner; OUTLIVE`@_root->`delete @;` }",
    "{ Holder* @ = $holder; auto& @_root = @->child; OUTLIVE`@_root->`delete @;` }",
    "{ Holder* @ = $holder; Holder& @_root = *@; OUTLIVE`@_root.inner->`delete @;` }",
    "{ Holder* @ = $holder; OUTLIVE`@->child->`delete @;` }",
    "{ Holder* @ = $holder; Parts*& @_root = @->inner; [&] { OUTLIVE`@_root->`delete @;` }(); }",
    "{ Holder* @ = $holder; [&root = @->inner, @] { OUTLIVE`root->`delete @;` }(); }",
    "{ Holder* @ = $holder; auto& @_root = @->child;"
    "  auto @_later = [&] { DECLARE USE if (never()) STORE`@_root->`; }; delete @; @_later(); }",
    "void @_call(Parts*& root, Holder* holder) { OUTLIVE`root->`delete holder;` }"
    " => { Holder* @ = $holder; @_call(@->inner, @); }",
    "struct @_Session : Holder { void run() { OUTLIVE`inner->`delete this;` } };"
    " => (new @_Session)->run();",
    "struct @_Session : Holder { void run() const { OUTLIVE`child->`delete this;` } };"
    " => (new @_Session)->run();",
]

BINDINGS = [
    "lvalue: { Pair @_pair{$value, $value}; auto& [@, @_second] = @_pair;"
    "  $+statement @_second = $+value; }",
    "lvalue: { auto& [@, @_second] = $box.slots; @_second = $+value; }",
    "lvalue: { auto&& [@, @_second] = std::pair<Value, Value>($temporary, #);"
    "  $+statement $box.value = std::move(@_second); }",
    "lvalue: { auto [@, @_to] = std::tuple<Value, Parts*>($temporary, $pointer);"
    "  DECLARE $+statement STORE`@_to->`; }",
    "for (auto& [@_key, @] : $box.table) @ = Value(@_key) + $value;",
    "{ DECLARE USE auto [@_to, @_back] = Ticket{{}, {$pointer, cursor}}; STORE`@_to->`; }",
    "{ Route @{{}, nullptr, $pointer}; auto& [@_to, @_back] = @;"
    "  DECLARE @.to = @_back; USE STORE`@_to->`; }",
    "{ auto* @ = new Route{{}, $pointer, cursor}; auto [@_to, @_back] = *@; delete @;"
    "  DECLARE USE STORE`@_to->`; }",
    "{ auto* @ = new Route{{}, $pointer, cursor}; auto& [@_to, @_back] = *@;"
    "  OUTLIVE`@_to->`delete @;` }",
    "{ auto* @ = new Ticket{{}, {cursor, $pointer}}; auto& [@_to, @_back] = *@;"
    "  OUTLIVE`@_back->`delete @;` }",
    "{ auto* @ = new Route{{}, $pointer, cursor}; auto [@_to, @_back] = std::tie(@->to, @->back);"
    "  [&] { OUTLIVE`@_to->`delete @;` }(); }",
]

# Declares `@`, a Holder that may have died. `require(@_alive)` then throws.
MAYBE_DEAD = "Holder* @ = $holder; const bool @_alive = $bool; if (!@_alive) delete @; "

THROWS = [
    "{ Box* @ = $pointer; DECLARE risky($int); USE STORE`@->`; }",
    "{ Box* @ = $bool ? $pointer : nullptr; DECLARE require(@ != nullptr); STORE`@->next->`; }",
    "{" + MAYBE_DEAD + "DECLARE require(@_alive); STORE`@->inner->`; }",
    "{" + MAYBE_DEAD + "@->inner->raw = new Value(require(@_alive, $int)); }",
    "{" + MAYBE_DEAD + "@->child->text = label(require(@_alive, $int)); }",
    "{" + MAYBE_DEAD + "@->inner->value += (require(@_alive), $temporary); }",
    "struct @_Session : Holder { void run(bool alive) { if (!alive) delete this;"
    "  DECLARE require(alive); STORE`inner->`; } }; => (new @_Session)->run($bool);",
    "struct @_Session : Holder { void run(bool alive) { if (!alive) delete this;"
    "  inner->raw = new Value(require(alive, $int)); } }; => (new @_Session)->run($bool);",
    "void @_call(Holder& holder, bool alive) { if (!alive) delete &holder;"
    "  holder.child->value = (require(alive), $temporary); } => @_call(*$holder, $bool);",
    "struct @_Check { bool holds; ~@_Check() noexcept(false) { require(holds); } };"
    " => {" + MAYBE_DEAD + "DECLARE @_Check{@_alive}; STORE`@->inner->`; }",
]
