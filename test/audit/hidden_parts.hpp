// A class whose parts are defined only in hidden_parts.cpp.
#pragma once

#include <memory>
#include <string>

class HiddenParts {
 public:
  struct Engine {
    virtual ~Engine() = default;
  };

  HiddenParts();
  ~HiddenParts();

  /// Moves one buffer behind the interface, and the other behind the pimpl.
  void take(std::string& first, std::string& second);

 private:
  struct Impl;
  std::unique_ptr<Engine> engine_;
  std::unique_ptr<Impl> impl_;
};
