// The way to the GPU, whose calls are asynchronous while the core is not.
//
// JavaScript Promise Integration suspends WebAssembly only if no JavaScript lies between the export that was called and
// the import that waits. Embind's functions have some. So they only `defer` their work, and the host then calls the
// bare export `run_deferred`. web/src/host/guarded-module.ts is the other side.
#pragma once

#include <emscripten/val.h>

#include <functional>

namespace sotto {

void defer(std::function<emscripten::val()> work);

}  // namespace sotto
