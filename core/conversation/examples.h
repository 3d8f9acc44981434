// What a model is shown for a message, and what it would have to write for a given translation. Training takes its
// examples from here, through the same code as translating, so the two cannot drift apart.
#pragma once

#include <string>
#include <vector>

#include "core/conversation/context/glossary.h"
#include "core/conversation/context/message.h"
#include "core/conversation/drafting/model.h"

namespace sotto {

/// One for each sentence.
struct Example {
  std::string text;  ///< The input, for people to read.
  Tokens input;
  /// Empty without a reference, and if search could never write it: it has other sentences, numbers or spans.
  Tokens labels;
};

/// A form of address in `reference`, which may be empty, counts as the one that was asked for. Throws LimitError.
std::vector<Example> prepare(const DirectedModel& model, Message message, std::string_view reference,
                             const TermLists& terms);

}  // namespace sotto
