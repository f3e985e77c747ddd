// A library that is built without the plugin, and does its work on threads of its own.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

/// Has a pool that all stores share, and that the first job starts.
struct pooled_store {
  std::mutex mutex;
  std::condition_variable is_compacted;
  void* table = nullptr;

  void compact();
};

/// Has the shared pool allocate for no store.
void* run_housekeeping();

/// Has a thread to itself.
struct threaded_store {
  std::thread worker;
  void* table = nullptr;

  void compact();
};

/// Builds a static the first time that it is called.
struct cached_store {
  const void* cache = nullptr;

  void look_up();
};
