// Each kind of OpenMP region, built with the plugin or without it.
#pragma once

struct regions {
  static constexpr int count = 16;

  void* blocks[count] = {};

  void parallel();
  void static_loop();
  void dynamic_loop();
  void sections();
  void tasks();
  void nested();
  void teams();
  long reduction();
};

/// Calls `work` on each of two threads, with its number.
void on_team(void (*work)(int));
