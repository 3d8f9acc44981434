// The conversation as the reranker reads it: each earlier turn in both of the sentence's languages.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "core/text/language.h"

namespace sotto {

/// Those of a text's words that may name a thing, folded, each once.
std::vector<std::string> content_words(std::string_view text, const Language& language);
/// The same, and in a language that capitalises its nouns, only those. For text that a model wrote.
std::vector<std::string> likely_nouns(std::string_view text, const Language& language);
/// Whether two folded words differ at most in a short ending.
bool is_same_word(std::string_view one, std::string_view other);
bool has_word(const std::vector<std::string>& words, std::string_view word);
bool has_words(const std::vector<std::string>& words, const std::vector<std::string>& wanted);

struct Exchange {
  std::string target;      ///< What the reader typed or read.
  bool by_reader = false;  ///< They typed it.
  std::vector<std::string> source_words;
  std::vector<std::string> target_words;
};

using Exchanges = std::deque<Exchange>;  ///< Latest first.

}  // namespace sotto
