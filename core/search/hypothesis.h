// What all searches share: a translation so far, and the place from which a search goes on.
#pragma once

#include <algorithm>
#include <span>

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

  /// Whether the last of `tokens` may be written.
  bool allows(const Architecture& architecture, std::span<const Token> tokens) const;
  /// `tokens` and then `phrase`, or nothing if any of that may not be written.
  Tokens followed_by(const Architecture& architecture, std::span<const Token> tokens,
                     std::span<const Token> phrase) const;
};

/// What makes the node of `hypothesis`, whose tokens but the last are decoded at `parent`.
Extension extension_to(const Hypothesis& hypothesis, size_t source, Node parent);

size_t length_limit(const Architecture& architecture, std::span<const Token> source);

}  // namespace sotto
