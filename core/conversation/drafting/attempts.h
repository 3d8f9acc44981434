// Translates sentences, and tries other ways where the first attempt is faulty: a beam that may not repeat itself, the
// sentence with a full stop, and the sentence in halves. If all of them run away, the reader gets the original.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/conversation/drafting/draft.h"

namespace sotto {

/// Drafts of one model that were searched together.
struct Search {
  /// With `keep_prefixes`, later searches on `decoder` reuse the work of this one.
  Search(std::span<const Draft* const> drafts, Beam beam, bool keep_prefixes = false);

  std::unique_ptr<Decoder> decoder;
  std::vector<Start> starts;
  /// For each draft, the hypotheses of a beam, best first. What the best lacks is inserted.
  std::vector<std::vector<Attempt>> attempts;
};

/// False if the source is no prose, or the model knows nothing about it.
bool is_worth_retrying(const Draft& draft, const Attempt& attempt);

/// `first`, unless it has a fault that another way avoids.
Attempt improve(const Draft& draft, Attempt first);

}  // namespace sotto
