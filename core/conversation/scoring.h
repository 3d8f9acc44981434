// How likely a model finds given translations.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/conversation/context/message.h"
#include "core/conversation/drafting/model.h"

namespace sotto {

struct Pair {
  Message source;
  std::string target;
};

struct ScoredPiece {
  std::string text;  ///< Starts with a space if it starts a word. Empty for the end token.
  float log_probability = 0;
};

struct Score {
  double log_probability = 0;  ///< Natural logarithm, of the whole target with its end token.
  size_t tokens = 0;
  std::vector<ScoredPiece> pieces = {};
};

/// Neither side is split into sentences. Throws LimitError.
std::vector<Score> score_pairs(const DirectedModel& model, std::span<const Pair> pairs);

}  // namespace sotto
