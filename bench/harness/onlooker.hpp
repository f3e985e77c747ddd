#pragma once

#include <memory>

struct bitmask;

namespace bench {

/// While this lives, AutoNUMA moves no page towards the calling thread, or threads that it starts.
/// The main thread reads every structure, to check it and to ask where it is, and would otherwise
/// pull ordinary data away from its home node.
class onlooker {
 public:
  onlooker();
  onlooker(const onlooker&) = delete;
  onlooker& operator=(const onlooker&) = delete;
  ~onlooker();

 private:
  std::unique_ptr<bitmask, void (*)(bitmask*)> nodes_;
  int mode_ = 0;
  bool changed_ = false;
};

}  // namespace bench
