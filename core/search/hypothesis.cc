#include "core/search/hypothesis.h"

namespace sotto {
namespace {

/// A one-word source may need more tokens than any multiple of its length.
constexpr size_t kLeastLengthLimit = 12;

}  // namespace

Hypothesis Hypothesis::with(const Choice& next) const {
  Hypothesis longer{tokens, log_probability + next.log_probability};
  longer.tokens.push_back(next.token);
  return longer;
}

bool Start::allows(const Architecture& architecture, std::span<const Token> tokens) const {
  return tokens.back() != architecture.banned_token && (!constraint || constraint->allows(tokens));
}

Tokens Start::followed_by(const Architecture& architecture, std::span<const Token> tokens,
                          std::span<const Token> phrase) const {
  if (!tokens.empty() && tokens.back() == architecture.end_token) return {};
  Tokens longer(tokens.begin(), tokens.end());
  for (const Token token : phrase) {
    longer.push_back(token);
    if (!allows(architecture, longer)) return {};
  }
  return longer;
}

Extension extension_to(const Hypothesis& hypothesis, size_t source, Node parent) {
  return {source, parent, parent == kNoNode ? kNoToken : hypothesis.tokens.back()};
}

size_t length_limit(const Architecture& architecture, std::span<const Token> source) {
  return std::max(architecture.length_factor * source.size(), kLeastLengthLimit);
}

}  // namespace sotto
