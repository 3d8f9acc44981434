// A sentence's rules, and one more that is judged on the text so far. Search under it gives a variant in which the
// model itself has made the verbs and articles agree.
#pragma once

#include "core/conversation/drafting/draft.h"

namespace sotto {

class Avoiding final : public Constraint {
 public:
  Avoiding(const Draft& draft, TextTest is_unwanted) : draft_(draft), is_unwanted_(std::move(is_unwanted)) {}

  bool allows(std::span<const Token> tokens, Token next) const override {
    Tokens longer(tokens.begin(), tokens.end());
    longer.push_back(next);
    return draft_.allows(tokens, next) && !is_unwanted_(draft_.text_of(longer));
  }
  std::vector<Tokens> missing(std::span<const Token> tokens) const override { return draft_.missing(tokens); }
  bool is_boundary(Token token) const override { return draft_.is_boundary(token); }
  /// What is avoided is what the model likes best.
  size_t spare_choices() const override { return 16; }

 private:
  const Draft& draft_;
  TextTest is_unwanted_;
};

}  // namespace sotto
