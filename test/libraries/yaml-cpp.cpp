// yaml-cpp: handles that share a graph, half in headers and half prebuilt.
#include <yaml-cpp/yaml.h>

#include <memory>
#include <string>

#include "../support/expect.hpp"

struct Settings {
  YAML::Node root = YAML::Load("parsed: a text that is too long to be kept inline");

  void set(const std::string& key, const std::string& text) { root[key] = text; }
};

int main() {
  const std::string text(60, 't');
  const auto settings = std::make_unique<numa<Settings, 1>>();
  for (int i = 0; i < 20; ++i) settings->set(std::to_string(i), text);

  expect(settings->root.size() == 21, "size");
  for (const auto& entry : settings->root) {
    expect_on(&entry.second.Scalar(), 1, "node");
    expect_on(entry.second.Scalar().data(), 1, "text");
  }

  const Settings plain;
  expect_ordinary(plain.root["parsed"].Scalar().data(), "plain settings");
  return finish();
}
