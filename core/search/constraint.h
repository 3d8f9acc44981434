// What a translation must and must not have. Search knows tokens alone, so the rules on text come through this.
#pragma once

#include <span>
#include <vector>

#include "core/pack/architecture.h"

namespace sotto {

class Constraint {
 public:
  virtual ~Constraint() = default;

  /// Whether `next`, which may be the end token, can follow `tokens`. The end is not refused for what is missing.
  virtual bool allows(std::span<const Token> tokens, Token next) const = 0;
  /// The phrases that `tokens` still lacks.
  virtual std::vector<Tokens> missing(std::span<const Token> tokens) const = 0;
  /// Whether a phrase can be put before `token` without cutting a word.
  virtual bool is_boundary(Token token) const = 0;
  /// How many further tokens search should ask of the network, for when the best are refused.
  virtual size_t spare_choices() const { return 4; }
};

}  // namespace sotto
