// Finds where a word of the reader's or the product's could stand in a translation: wherever the model thought of it.
#pragma once

#include "core/conversation/drafting/draft.h"
#include "core/rerank/word_wish.h"
#include "core/search/path.h"

namespace sotto {

/// The start of a variant, which ends with the word.
struct WordVariant {
  Start start;
  Feature feature;  ///< The one that asks for it.
};

/// `path` is a translation of `draft`. No variant is made for a feature that `weights` does not use.
std::vector<WordVariant> word_variants(const Draft& draft, const Path& path, const WordWish& wish,
                                       const Coefficients& weights);

}  // namespace sotto
