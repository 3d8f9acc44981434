// Amounts, measures, dates and times. A model never rewrites one: it gets a stand-in, and the reader gets the value
// with the separators of their own language. Whatever could be read in two ways is left as it was typed.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/language.h"
#include "core/text/masked.h"

namespace sotto {

/// "1.299,00 €", "2.5 kg" or "2 pm", if one starts at `place`.
std::optional<Span> quantity_at(std::string_view text, size_t place, const Language& from, const Language& to);

/// Any other digits at `place`, with the signs between them. A short whole number is no span: a model needs to see it.
std::optional<Span> number_at(std::string_view text, size_t place, const Language& from, const Language& to);

/// Whether a number has a different value by language, as "1.050" has.
bool is_ambiguous(std::string_view number);

/// The runs of digits in `text`, with thousands joined, and without ".00": "1.050,00 € am 03.04." gives 1050, 03 and
/// 04.
std::vector<std::string> digit_runs(std::string_view text, const Language& language);

}  // namespace sotto
