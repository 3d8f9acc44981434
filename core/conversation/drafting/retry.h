// Tries other ways where a sentence's first attempt is faulty: a beam that may not repeat itself, other wordings, and
// the sentence in halves. If all of them run away, the reader gets the original.
#pragma once

#include "core/conversation/drafting/draft.h"

namespace sotto {

/// False if the source is no prose, or the model knows nothing about it.
bool is_worth_retrying(const Draft& draft, const Attempt& attempt);

/// `first`, unless it has a fault that another way avoids.
Attempt improve(const Draft& draft, Attempt first);

}  // namespace sotto
