// The host reads the type of a caught exception, for which Emscripten would link a demangler of 80 kB. Given none, it
// passes on the mangled name.
#include <cxxabi.h>

extern "C" char* __cxxabiv1::__cxa_demangle(const char*, char*, size_t*, int* status) {
  if (status) *status = -1;
  return nullptr;
}
