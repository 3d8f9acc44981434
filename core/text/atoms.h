// How stand-ins are spelled for a model, and recognised in what it writes.
#pragma once

#include <string>
#include <string_view>

#include "core/text/language.h"
#include "core/text/masked.h"

namespace sotto {

inline constexpr std::string_view kEuro = "€";

/// The groups of `atoms`.
enum AtomGroup : uint8_t { kAtomDigits = 1, kAtomLetter, kAtomMark, kAtomCurrency };

/// What could be a stand-in in a model's output. "XX" and "Xs" count, so that they can be refused.
const Pattern& atoms();
/// One spelling for what a model may write in several ways: "08.30" is "8:30", and "14:00" is "14".
std::string key_of(const Pattern::Match& atom);
/// With a colon for each character that is no digit.
std::string with_colons(std::string_view number);

/// In euros, as `language` writes them.
std::string as_amount(std::string number, const Language& language);
/// The stand-in of an opening or a closing, with the spaces around it.
std::string spaced(const std::string& mark, Span::Kind kind);

}  // namespace sotto
