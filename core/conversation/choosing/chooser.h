// Chooses the translation of each sentence of one message: it says how far the pool grows, and has it ranked.
#pragma once

#include "core/conversation/choosing/decision.h"
#include "core/conversation/choosing/options.h"
#include "core/conversation/choosing/pool.h"
#include "core/conversation/choosing/reader.h"

namespace sotto {

/// A model, and the one for the way back if there is one.
struct ModelPair {
  DirectedModel forward;
  std::optional<DirectedModel> back = {};
};

/// The sentences must come in their order.
class Chooser {
 public:
  /// All must outlive this. Unless it `reaches_reader`, another model comes after it.
  Chooser(const ModelPair& models, const Message& message, const TranslateOptions& options, bool reaches_reader);

  /// `near` is what the memory has for the sentence.
  Decision choose(Searched found, const Recalled& near);
  /// For a sentence that the memory has a translation of.
  Decision accept(const Draft& draft, const std::string& translation);

 private:
  void grow(Pool& pool, const Wishes& wishes, const Recalled& near) const;
  /// Returns the places of its candidates, best first.
  std::vector<size_t> rank_pool(Pool& pool, const Wishes& wishes, const Recalled& near) const;
  bool needs_reverse(const Pool& pool, std::span<const size_t> finalists) const;
  void score_in_reverse(Pool& pool, std::span<const size_t> finalists) const;
  Decision decide(Pool& pool, std::span<const size_t> order, Quality calibration) const;

  const ModelPair& models_;
  const Message& message_;
  const TranslateOptions& options_;
  const Coefficients& weights_;
  std::optional<Reader> reader_;  ///< None for Quality::kFast, which has nothing to choose from.
};

}  // namespace sotto
