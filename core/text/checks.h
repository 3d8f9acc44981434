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

Warnings check_translation(const Masked& source, std::string_view translation, const Language& from,
                           const Language& to);

/// Whether a model's `output` went on by itself: it is empty, repeats itself, or is much longer than its `input`. If
/// the model was `unsure`, it is enough that it made a phrase of a short reply.
bool is_runaway(std::string_view input, std::string_view output, bool unsure);

/// How many more of its words are common in `language` alone than in `other` alone.
int lean_towards(const Language& language, const Language& other, std::string_view text);

/// Whether `output` has the words of `input` and no others.
bool is_copy(std::string_view input, std::string_view output);

}  // namespace sotto
