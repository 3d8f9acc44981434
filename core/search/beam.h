// Beam search over a batch of sources. A beam of 1 is greedy search.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "core/network/network.h"
#include "core/search/constraint.h"

namespace sotto {

struct Hypothesis {
  Tokens tokens;  ///< With the end token, unless the length limit came first or a constraint left no way on.
  float log_probability = 0;

  float mean_log_probability() const {
    return log_probability / static_cast<float>(std::max<size_t>(tokens.size(), 1));
  }
  Hypothesis with(const Choice& next) const;
};

/// Where one search begins.
struct Start {
  size_t source = 0;                       ///< Index in the decoder's sources.
  size_t limit = 0;                        ///< The most tokens of a hypothesis.
  const Constraint* constraint = nullptr;  ///< Tokens that it does not allow are never written.
  Hypothesis prefix;
  Node parent = kNoNode;  ///< The prefix without its last token.

  bool allows(const Architecture& architecture, std::span<const Token> tokens, Token next) const {
    return next != architecture.banned_token && (!constraint || constraint->allows(tokens, next));
  }
};

struct Beam {
  size_t width = 1;              ///< 1 is greedy.
  float most_regret = INFINITY;  ///< A hypothesis that falls this many nats behind the best of its length is dropped.
};

size_t length_limit(const Architecture& architecture, std::span<const Token> source);

/// For each start, up to `beam.width` translations, from the highest mean log-probability down. The beam narrows by one
/// whenever a hypothesis ends.
std::vector<std::vector<Hypothesis>> beam_search(Decoder& decoder, const Architecture& architecture,
                                                 std::span<const Start> starts, Beam beam);

/// From the start of each source, with no constraint.
std::vector<std::vector<Hypothesis>> beam_search(const Network& network, const Architecture& architecture,
                                                 std::span<const Tokens> sources, size_t beam);

}  // namespace sotto
