#include "machine/hwloc_library.hpp"

#include <dlfcn.h>

namespace numatype::detail {
namespace {

static_assert(HWLOC_API_VERSION >> 16 == 2, "libhwloc.so.15 is hwloc 2");

/// hwloc's plugins and libxml2 must not run. The namespace has its own C library, which would give
/// them the numbers of thread-specific keys that the program already uses. Its x86 part would
/// move the thread from CPU to CPU.
constinit const char* private_environment[] = {"HWLOC_PLUGINS_PATH=", "HWLOC_LIBXML=0",
                                               "HWLOC_HIDE_ERRORS=2", "HWLOC_COMPONENTS=-x86",
                                               nullptr};

}  // namespace

void* hwloc_library::load() {
  void* const handle = dlmopen(LM_ID_NEWLM, "libhwloc.so.15", RTLD_LAZY);
  if (handle == nullptr) return nullptr;
  if (void* const environment = dlsym(handle, "environ")) {
    *static_cast<const char***>(environment) = private_environment;
  }
  return handle;
}

void* hwloc_library::find(const char* symbol) {
  void* const address = handle_ != nullptr ? dlsym(handle_, symbol) : nullptr;
  if (address == nullptr) is_complete_ = false;
  return address;
}

hwloc_library::~hwloc_library() {
  if (handle_ != nullptr) dlclose(handle_);
  dlerror();  // A failure here is not the program's to find.
}

}  // namespace numatype::detail
