// Lua, whose tables and strings grow behind a handle.
#include <lua5.4/lua.hpp>
#include <vector>

#include "measure/shards.hpp"

constexpr const char* script = R"(
  users = {}
  function add_users(batch)
    for i = 1, 2000 do
      users[#users + 1] = {name = string.rep(batch .. ":" .. i, 12), scores = {i, batch, i * batch}}
    end
    local sum = 0
    for _, user in ipairs(users) do sum = sum * 31 + #user.name + user.scores[3] end
    return sum
  end)";

static lua_State* new_state() {
  lua_State* state = luaL_newstate();
  luaL_openlibs(state);
  require(luaL_dostring(state, script) == LUA_OK, "the script");
  return state;
}

static digest add_users(lua_State* state, int batch) {
  lua_getglobal(state, "add_users");
  lua_pushinteger(state, batch);
  require(lua_pcall(state, 1, 1, 0) == LUA_OK, "add_users");
  const digest result = lua_tointeger(state, -1);
  lua_pop(state, 1);
  return result;
}

class Interpreter {
 public:
  ~Interpreter() { lua_close(state_); }

  lua_State* handle() const { return state_; }

  digest evaluate(const std::string& expression) const {
    require(luaL_dostring(state_, ("return " + expression).c_str()) == LUA_OK, "evaluate");
    const digest result = lua_tointeger(state_, -1);
    lua_settop(state_, 0);
    return result;
  }

 private:
  lua_State* state_ = new_state();
};

static std::vector<std::unique_ptr<Interpreter>> made_earlier;

/// A control with real strays: one of its two interpreters is older than it is.
struct Adopter {
  Adopter() : adopted(std::move(made_earlier.back())) { made_earlier.pop_back(); }

  std::unique_ptr<Interpreter> adopted;
  Interpreter own;
};

static bool measure_adopter() {
  made_earlier.resize(2 * shard_count);
  for (auto& each : made_earlier) each = std::make_unique<Interpreter>();
  const auto step = [](Adopter& shard, int batch) {
    return add_users(shard.adopted->handle(), batch) + add_users(shard.own.handle(), batch);
  };
  return measure<Adopter>("Lua, with half made outside the shard", in_rounds(step), "A control",
                          {0.4, 0.6});
}

int main() {
  const auto by_handle = [](Interpreter& lua, int batch) { return add_users(lua.handle(), batch); };
  const auto by_method = [](const Interpreter& lua, int batch) {
    return lua.evaluate("add_users(" + std::to_string(batch) + ")");
  };
  bool holds = measure<Interpreter>("Lua, by a bare `lua_State*`", in_rounds(by_handle));
  holds &= measure<Interpreter>("Lua, by a const method", in_rounds(by_method));
  holds &= measure_adopter();
  return !holds;
}
