// A job's results as plain JavaScript objects: `Result` in web/src/protocol.ts.
#pragma once

#include <emscripten/val.h>

#include "core/conversation/result.h"

namespace sotto {

emscripten::val to_javascript(const Result& result, bool explain);

}  // namespace sotto
