// A method's result is its caller's, unless the method also keeps it.
// RUN: %run_everywhere
#include <algorithm>
#include <cstdint>
#include <functional>
#include <iterator>
#include <map>
#include <memory>
#include <optional>
#include <show.hpp>
#include <string>
#include <string_view>
#include <vector>

struct Factory;

struct Part {
  Part* next = nullptr;
  struct Hook {
    Hook* next = nullptr;
  } hook;
  Part() = default;
  explicit Part(Factory& maker);
};

struct Ring {
  Ring *before = this, *after = this;
};

struct Arena {
  alignas(std::string) char bytes[64];
};
void* operator new(std::size_t /*size*/, Arena& arena) { return arena.bytes; }

Part* copy_of(Part* original) {
  Part* copy = new Part();
  if (original != nullptr) copy->next = copy_of(original->next);
  return copy;
}

Part* fill(Part*& slot) { return slot = new Part(); }

struct Factory {
  int made = 0;
  std::string text = std::string(40, 't');
  std::vector<Part*> parts;
  std::map<int, std::shared_ptr<Part>> cache;
  Part::Hook* hooks = nullptr;
  std::uintptr_t tagged = 0;
  struct Handle {
    std::shared_ptr<Part> part;
  };
  Ring ring;
  Arena arena;
  std::vector<std::string_view> views;
  std::vector<Handle> handles;
  std::vector<std::shared_ptr<Part>> all;
  std::function<void(Part*)> hook = [this](Part* part) { parts.push_back(part); };

  [[gnu::noinline]] Part* direct() { return ++made, new Part(); }
  Part* relayed() { return direct(); }
  std::string copy() { return text; }
  std::optional<std::string> built() {
    std::string result;
    result += text;
    return result;
  }
  std::vector<int> collected() {
    std::vector<int> result;
    std::fill_n(std::back_inserter(result), 9, 1);
    return result;
  }
  std::string passed_on(std::string given) { return ++made, std::move(given); }

  Part* cloned() { return copy_of(parts.empty() ? nullptr : parts[0]); }

  Part* listed() {
    Part* part = new Part();
    parts.push_back(part);
    return part;
  }
  void remember(Part* part) { parts.push_back(part); }
  Part* remembered() {
    Part* part = direct();
    remember(part);
    return part;
  }
  std::shared_ptr<Part> cached() {
    auto part = std::make_shared<Part>();
    cache[0] = part;
    return part;
  }
  Part* hooked() {
    Part* part = new Part();
    hooks = &part->hook;
    return part;
  }
  Part* disguised() {
    Part* part = new Part();
    tagged = reinterpret_cast<std::uintptr_t>(part) | 1;
    return part;
  }
  Part* through_an_argument() {
    Part* slot = nullptr;
    Part* filled = fill(slot);
    hooks = &slot->hook;
    return filled;
  }
  Handle copied() {
    Handle handle{std::make_shared<Part>()};
    handles.push_back(handle);
    return handle;
  }
  std::vector<std::shared_ptr<Part>> ranged() {
    std::vector<std::shared_ptr<Part>> made{std::make_shared<Part>()};
    all.insert(all.end(), made.begin(), made.end());
    return made;
  }
  Part* assigned() {
    Part* part = new Part();
    parts.assign(1, part);
    return part;
  }
  Part* called_back() {
    Part* part = new Part();
    hook(part);
    return part;
  }
  Ring* ringed() {
    Ring* link = new Ring();
    link->before = ring.before;
    link->before->after = link;
    return link;
  }
  Part* released() {
    auto part = std::make_unique<Part>();
    hooks = &part->hook;
    return part.release();
  }
  std::string* in_arena() { return new (arena) std::string(text + text); }
  const char* viewed() {
    char* letters = new char[9]();
    views.push_back({letters, 9});
    return letters;
  }
  Part* registered() { return new Part(*this); }
  Part* kept_by_lambda() {
    Part* part = new Part();
    [&] { parts.push_back(part); }();
    return part;
  }
};

Part::Part(Factory& maker) { maker.parts.push_back(this); }

struct Shelf {
  Part* part = nullptr;
  std::string text;
  std::vector<int> cells;
};

int main() {
  Factory& factory = *new numa<Factory, 1>();
  Shelf& shelf = *new numa<Shelf, 2>();

  show("unowned", factory.direct());  // CHECK: unowned: ordinary
  shelf.part = factory.relayed();
  show("relayed", shelf.part);  // CHECK: relayed: node 2
  shelf.text = factory.copy();
  show("copy", shelf.text.data());  // CHECK: copy: node 2
  show("built", factory.built()->data());  // CHECK: built: ordinary
  shelf.cells = factory.collected();
  show("collected", shelf.cells.data());  // CHECK: collected: node 2
  shelf.text = factory.passed_on(std::string(80, 'p'));
  show("passed on", shelf.text.data());  // CHECK: passed on: node 2

  show("cloned", factory.cloned());  // CHECK: cloned: ordinary

  shelf.part = (new Factory())->direct();
  show("ordinary factory", shelf.part);  // CHECK: ordinary factory: node 2

  // CHECK-COUNT-16: kept: node 1
  show("kept", shelf.part = factory.listed());
  show("kept", shelf.part = factory.remembered());
  show("kept", factory.cached().get());
  show("kept", factory.hooked());
  show("kept", factory.disguised());
  show("kept", factory.through_an_argument());
  show("kept", factory.copied().part.get());
  show("kept", factory.ranged()[0].get());
  show("kept", factory.assigned());
  show("kept", factory.called_back());
  show("kept", factory.ringed());
  show("kept", factory.released());
  show("kept", factory.in_arena()->data());
  show("kept", factory.viewed());
  show("kept", factory.registered());
  show("kept", factory.kept_by_lambda());
}
