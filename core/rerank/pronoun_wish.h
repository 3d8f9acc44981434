// The gender that a pronoun should have, from the last noun that the reader typed or read. No dictionary is needed: a
// noun's determiner and its ending tell the gender often enough, and the model's own score can still overrule them.
#pragma once

#include "core/rerank/exchange.h"

namespace sotto {

class PronounWish {
 public:
  PronounWish(std::string_view source, const Language& from, const Language& to, const Exchanges& earlier);

  /// Whether `text` has a pronoun that cannot mean the antecedent.
  bool is_broken_by(std::string_view text) const { return has_pronoun(text, false); }
  float feature(std::string_view text) const;

 private:
  bool has_pronoun(std::string_view text, bool agreeing) const;

  const Language& to_;
  std::string genders_;  ///< Those that the antecedent may have, as in Language::determiners. Empty for no wish.
};

}  // namespace sotto
