// Questions about a message that need no model.
#pragma once

#include <string>
#include <string_view>

#include "core/text/checks.h"
#include "core/text/terms.h"

namespace sotto {

/// The warnings that `translation` would draw. `terms` may be null.
Warnings warnings_for(std::string_view source, std::string_view translation, std::string_view from, std::string_view to,
                      const Terms* terms);

/// The words of `text` without its spans, if it may already be in the language `to`, else nothing. This spares most
/// messages, and most visitors, the language detector.
std::string words_to_identify(std::string_view text, std::string_view from, std::string_view to);

/// The start of a text that is still growing, as far as more text would not change its sentences.
std::string finished_sentences(std::string_view text, std::string_view language);

}  // namespace sotto
