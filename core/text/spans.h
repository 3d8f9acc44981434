// Finds what a model must not rewrite: links, codes, emoji, markup, numbers, terms, and words that it cannot read.
#pragma once

#include <span>
#include <string_view>

#include "core/text/language.h"
#include "core/text/masked.h"
#include "core/text/terms.h"
#include "core/text/vocabulary.h"

namespace sotto {

struct SpanRules {
  const Language& from;
  const Language& to;
  const Vocabulary* vocabulary = nullptr;  ///< Of the model that will read the text, if there is one.
  std::span<const Terms* const> terms;
};

/// Takes time in line with the text's length.
Masked mask(std::string_view text, const SpanRules& rules);

}  // namespace sotto
