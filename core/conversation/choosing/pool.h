// The candidates for one sentence, and the ways to make more. All of them go through one SharedDecoder, so they share
// the encoder's work and their common prefixes.
#pragma once

#include "core/conversation/choosing/avoiding.h"
#include "core/conversation/drafting/search.h"
#include "core/rerank/address_wish.h"
#include "core/rerank/ranking.h"
#include "core/rerank/word_wish.h"
#include "core/search/path.h"

namespace sotto {

class Pool {
 public:
  /// It starts empty. `searched` must outlive it.
  explicit Pool(const Searched& searched)
      : draft_(searched.draft), decoder_(searched.decoder.get()), start_(searched.start) {}

  const Draft& draft() const { return draft_; }
  std::span<Candidate> candidates() { return candidates_; }
  const Attempt& attempt(size_t index) const { return attempts_[index]; }
  /// Whether a candidate is one of those that the first search found.
  bool is_own(size_t index) const { return index < own_count_; }

  /// Merges it with an equal one. It is left out if it loses anything that the pool's first candidate has.
  void add(Attempt attempt, const char* origin, size_t draws = 0);
  /// What the first search found. The variants that follow start from the best of it.
  void add_own(std::vector<Attempt> attempts, const char* origin);
  /// The caller's translation, with the model's score for it. It stays as it is, and is never left out.
  void add_given(const std::string& translation);
  /// The memory's translation of a similar sentence, if the model could have written it for this one.
  void add_remembered(std::string_view translation);

  /// If it finds the wanted form, all later variants start from that and keep to it. `wish` must outlive this.
  void vary_address(const AddressWish& wish);
  /// Whether the model had to be pushed to the informal form. Then it dodges as often as it obeys: "your" becomes "my".
  bool was_pushed() const { return led_ != nullptr; }
  /// Decodes again from just before the first thing that is unwanted, if there is any.
  void vary_to_avoid(const TextTest& is_unwanted, const char* origin);
  /// Puts a wanted word where the model thought of it.
  void vary_words(const WordWish& wish, const Coefficients& weights);
  /// Takes the model's second thoughts, as long as they are within `most_regret` nats.
  void vary_at_doubts(size_t count, float most_regret);
  void add_samples(size_t count);

 private:
  const Architecture& architecture() const { return draft_.model().architecture(); }
  const Path& path() const { return path_.value(); }
  void start_from(const Tokens& tokens) { path_.emplace(*decoder_, architecture(), start_, tokens); }
  Tokens labels_for(std::string_view translation) const;
  /// Returns the best hypothesis.
  Hypothesis add_beam(const Start& start, const char* origin);
  /// Decodes each greedily to its end.
  void finish(std::span<const Start> starts, std::span<const char* const> origins);

  const Draft& draft_;
  Decoder* decoder_;
  std::unique_ptr<Decoder> led_;  ///< If there is one, it has taken the place of the first decoder.
  Start start_;
  std::optional<Stricter> keeping_address_;
  std::optional<Path> path_;
  size_t own_count_ = 0;
  std::vector<Candidate> candidates_;
  std::vector<Attempt> attempts_;  ///< One for each candidate.
};

}  // namespace sotto
