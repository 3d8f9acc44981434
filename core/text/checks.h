// Compares a translation with its source, to find what it may have lost. No model is asked.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/language.h"
#include "core/text/masked.h"

namespace sotto {

/// Flags, in the order of their names.
enum Warning : uint8_t {
  kNumber = 1,      ///< A number or a currency is missing, changed or new.
  kNegation = 2,    ///< A negation is missing or new.
  kTerm = 4,        ///< A required term is missing.
  kIncomplete = 8,  ///< Some of the text is missing, or was left untranslated.
};
using Warnings = unsigned;

std::vector<std::string> warning_names(Warnings warnings);

/// In the form in which they are compared: see `fold`. A stretched letter counts once.
using FoldedWords = std::vector<std::string>;
FoldedWords folded_words(std::string_view text);

/// Reads a source once, for all of its translations.
class Checker {
 public:
  Checker(const Masked& source, const Language& from, const Language& to);

  Warnings warnings_for(std::string_view translation) const;

  /// What the checks compare of two texts.
  struct Reading {
    Reading(std::string_view text, const Language& language);

    std::string text;
    const Language& language;
    FoldedWords words;
    std::vector<std::string> digits;  ///< See `digit_runs`.
  };

 private:
  Reading source_;
  const Language& to_;
  std::vector<std::string> terms_;  ///< As a translation must have them.
};

/// Whether a model's `output` went on by itself: it is empty, repeats itself, or is much longer than its `input`. If
/// the model was `unsure`, it is enough that it made a phrase of a short reply.
bool is_runaway(const FoldedWords& input, const FoldedWords& output, bool unsure);

/// How many more of `words` are common in `language` alone than in `other` alone.
int lean_towards(const Language& language, const Language& other, const FoldedWords& words);

}  // namespace sotto
