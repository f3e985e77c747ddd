#pragma once

#include <cstdint>
#include <vector>

/// Words that are null, small, wild, or pointers to one another. With seed 0, all are wild.
class garbage {
 public:
  explicit garbage(std::uint64_t seed) : words_(512, 0x5550) {
    for (std::size_t i = 0; seed != 0 && i < words_.size(); ++i) {
      seed = seed * 6364136223846793005 + 1442695040888963407;
      const std::uint64_t kind = seed >> 61, number = (seed >> 32) % words_.size();
      if (kind < 5)
        words_[i] = reinterpret_cast<std::uintptr_t>(&words_[number]);
      else
        words_[i] = kind == 5 ? seed : (kind - 6) * number;
    }
  }

  template <class T>
  [[nodiscard]] T* as() const {
    return reinterpret_cast<T*>(const_cast<std::uintptr_t*>(words_.data()));
  }

 private:
  std::vector<std::uintptr_t> words_;
};
