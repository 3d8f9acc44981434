// Keeps a model from writing something that is judged on the text so far. Search then gives a variant in which the
// model itself has made the verbs and articles agree.
#pragma once

#include "core/conversation/drafting/draft.h"

namespace sotto {

using TextTest = std::function<bool(std::string_view text)>;

/// `rules` are for `draft`. Both must outlive the result.
Stricter avoiding(TextTest is_unwanted, const Draft& draft, const Constraint& rules);

/// The place of the token with which the text of `tokens` becomes unwanted, or their count.
size_t first_unwanted(const TextTest& is_unwanted, const Draft& draft, std::span<const Token> tokens);

}  // namespace sotto
