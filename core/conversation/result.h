// A message's translation, put together from those of its sentences.
#pragma once

#include "core/conversation/choosing/decision.h"

namespace sotto {

class Result {
 public:
  std::string text;
  /// That of its least sure sentence: see Coefficients::confidence_of. For a raw text, the geometric mean of the
  /// probabilities of its tokens. 1 if no model was needed.
  double confidence = 1;
  Warnings warnings = 0;
  Tokens tokens;                          ///< What the last model of the route wrote.
  std::vector<Explanation> explanations;  ///< One for each sentence and model. See TranslateOptions::explain.

  /// Counts a sentence in, also one that a second model has yet to translate.
  void weigh(const Decision& decision, bool explain);
  /// Adds a sentence to the text.
  void append(const Decision& decision);

  /// The text with another translation for one of its sentences, likeliest first.
  std::vector<std::string> alternatives() const;

 private:
  struct Swap {
    size_t at;
    size_t length;
    Alternative alternative;
  };
  std::vector<Swap> swaps_;
};

}  // namespace sotto
