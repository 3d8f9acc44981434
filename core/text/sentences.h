// Finds the sentences of a message, which small models must get one at a time: given several, they drop some.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "core/text/language.h"

namespace sotto {

struct Sentence {
  std::string_view text;
  char missing_mark = 0;  ///< '.' or '?' if it runs on into the next sentence with no mark of its own.
};

/// The sentences of a masked text, in order, as views into it. What lies between them has no words: white space, line
/// breaks, list markers, emoji, markup around a whole sentence, and stretches of digits, signs and other spans.
std::vector<Sentence> split_sentences(std::string_view text, const Language& language);

/// Offers `sentence` to `take`. Whatever that refuses is cut near its middle and offered again, in order: at
/// punctuation, else before a word that starts a phrase, else at a space, else between letters. What cannot be cut any
/// further is left out.
void split_long(std::string_view sentence, const Language& language, const std::function<bool(std::string_view)>& take);

}  // namespace sotto
