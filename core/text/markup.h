// Inline HTML and Markdown: which spans belong together, and in which orders they still nest as they did.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/text/masked.h"

namespace sotto {

/// Gives each opening and its closing their `pair`. Markup that touches becomes one span if its partners touch too.
/// Where markup without a partner is dense, it divides the text: no model could copy it all.
Masked with_paired_markup(Masked masked);

/// Leaves out the markup at the edges of a masked text that has no partner inside it, or that encloses all of it.
std::string_view without_outer_markup(std::string_view text);

/// A span of markup in a sentence, and in the translation so far.
struct MarkupPlace {
  size_t pair = 0;       ///< See `Span`. Its partner may be in another sentence.
  size_t at = kNowhere;  ///< Where it was written, if it was.
};

/// Two pairs that lie side by side may change places, each as a whole. All other markup keeps its order.
bool keeps_nesting(std::span<const MarkupPlace> markup);

}  // namespace sotto
