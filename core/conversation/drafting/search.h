// Puts drafts through the network together, and reads what it wrote.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/conversation/drafting/draft.h"
#include "core/search/beam.h"

namespace sotto {

struct Searched {
  const Draft& draft;
  std::shared_ptr<Decoder> decoder;  ///< Of its whole batch.
  Start start;                       ///< The draft's, in `decoder`.
  std::vector<Attempt> attempts;     ///< Best first.
};

struct SearchOptions {
  Beam beam = {};
  bool keep_prefixes = false;  ///< Later searches on the decoder reuse the work of this one.
  /// One for each draft, in the place of its own rules. Empty keeps those.
  std::span<const Stricter> constraints = {};
};

/// The drafts are of one model.
std::vector<Searched> search(std::span<const Draft* const> drafts, const SearchOptions& options = {});

}  // namespace sotto
