// Loads the library that its argument names. It is C, and knows nothing of numatype.
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argument_count, char** arguments) {
  for (int round = 0; round < 2; ++round) {
    void* library = dlopen(arguments[argument_count - 1], RTLD_NOW);
    if (library == NULL) return fputs(dlerror(), stderr);
    char* (*describe)(void) = (char* (*)(void))dlsym(library, "describe_placement");
    char* text = describe();
    puts(text);
    free(text);
    dlclose(library);
  }
  return 0;
}
