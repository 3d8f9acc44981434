// How messages are translated.
#pragma once

#include <memory>

#include "core/conversation/choosing/effort.h"
#include "core/conversation/context/memory.h"

namespace sotto {

inline constexpr size_t kMaxBeam = 16;
inline constexpr size_t kMaxSamples = 200;

struct TranslateOptions {
  bool raw = false;  ///< Give each text to the model whole and as it is, for comparing engines.
  size_t beam = 1;   ///< Over 1, the width of each sentence's first search, in place of the quality's own.
  Quality quality = Quality::kFast;
  size_t samples = 100;  ///< What kBest draws.
  bool explain = false;  ///< Keep each sentence's pool in the result.
  std::shared_ptr<const Reranker> reranker = Reranker::shipped();
  std::shared_ptr<const Memory> memory = {};  ///< From the route's first language to its last. May be null.

  Beam first_beam() const { return beam > 1 ? Beam{beam} : effort_of(quality).beam; }
};

}  // namespace sotto
