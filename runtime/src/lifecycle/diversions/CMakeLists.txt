target_sources(numatype_runtime PRIVATE
  diversions.cpp
  elf_object.cpp
  forwarders.cpp
  loaded_objects.cpp
  placed_calls.cpp
  rebinder.cpp
  redirect.cpp)
