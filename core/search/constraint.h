// What a translation must and must not have. Search knows tokens alone, so the rules on text come through this.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/pack/architecture.h"

namespace sotto {

class Constraint {
 public:
  static constexpr size_t kSpareChoices = 4;

  virtual ~Constraint() = default;

  /// Whether the last of `tokens` can follow the others. The end token is not refused for what is missing.
  virtual bool allows(std::span<const Token> tokens) const = 0;
  /// The phrases that `tokens` still lacks.
  virtual std::vector<Tokens> missing(std::span<const Token> tokens) const = 0;
  /// Whether a phrase can be put before `token` without cutting a word.
  virtual bool is_boundary(Token token) const = 0;
  /// How many further tokens search should ask of the network, for when the best are refused.
  virtual size_t spare_choices() const { return kSpareChoices; }
};

/// Another constraint's rules, and one more.
class Stricter final : public Constraint {
 public:
  using Rule = std::function<bool(std::span<const Token> tokens)>;

  /// `rules` must outlive this.
  Stricter(const Constraint& rules, Rule allows, size_t spare_choices = kSpareChoices)
      : rules_(rules), allows_(std::move(allows)), spare_choices_(spare_choices) {}

  bool allows(std::span<const Token> tokens) const override { return rules_.allows(tokens) && allows_(tokens); }
  std::vector<Tokens> missing(std::span<const Token> tokens) const override { return rules_.missing(tokens); }
  bool is_boundary(Token token) const override { return rules_.is_boundary(token); }
  size_t spare_choices() const override { return spare_choices_; }

 private:
  const Constraint& rules_;
  Rule allows_;
  size_t spare_choices_;
};

}  // namespace sotto
