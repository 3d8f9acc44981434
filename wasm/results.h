// What the engine answers, as plain JavaScript objects. web/src/protocol.ts has their types.
#pragma once

#include <emscripten/val.h>

#include "core/conversation/examples.h"
#include "core/conversation/result.h"
#include "core/conversation/scoring.h"

namespace sotto {

emscripten::val to_javascript(const Result& result, bool explain);
emscripten::val to_javascript(const Score& score);
emscripten::val to_javascript(const Example& example);

}  // namespace sotto
