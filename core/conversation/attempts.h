// Translates sentences, and tries other ways where the first attempt is faulty: a beam that may not repeat itself, the
// sentence with a full stop, and the sentence in halves. If all of them run away, the reader gets the original.
#pragma once

#include <span>
#include <vector>

#include "core/conversation/draft.h"

namespace sotto {

/// One for each draft. Only the first attempts are made together, since the others are rare.
std::vector<Attempt> translate_drafts(const DirectedModel& model, std::span<const Draft* const> drafts, size_t beam);

}  // namespace sotto
