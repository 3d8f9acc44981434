// The candidates for one sentence, and the ways to make more. All of them go through one SharedDecoder, so they share
// the encoder's work and their common prefixes.
#pragma once

#include "core/conversation/choosing/avoiding.h"
#include "core/rerank/address_wish.h"
#include "core/rerank/ranking.h"
#include "core/rerank/word_wish.h"
#include "core/search/path.h"

namespace sotto {

class Pool {
 public:
  /// `start` is the draft's in `decoder`.
  Pool(const Draft& draft, Decoder& decoder, const Start& start) : draft_(draft), decoder_(&decoder), start_(start) {}

  std::span<Candidate> candidates() { return candidates_; }
  const Attempt& attempt(size_t index) const { return attempts_[index]; }

  /// Merges it with an equal one. It is left out if it loses anything that the pool's first candidate has.
  void add(Attempt attempt, const char* origin, size_t draws = 0);
  /// A translation from elsewhere, with the model's score for it. If it is `binding`, it is never left out.
  void add_text(std::string_view translation, const char* origin, bool binding);

  /// The variants that follow start from this translation, which the draft's decoder has written.
  void start_from(const Tokens& tokens) { path_.emplace(*decoder_, architecture(), start_, tokens); }
  std::string starting_text() const { return draft_.text_of(path().hypothesis().tokens); }

  /// If it finds the wanted form, all later variants start from that and keep to it. `wish` must outlive this.
  void vary_address(const AddressWish& wish);
  /// Whether the model had to be pushed to the informal form. Then it dodges as often as it obeys: "your" becomes "my".
  bool was_pushed() const { return led_ != nullptr; }
  /// Decodes again from just before the first thing that is unwanted.
  void vary_to_avoid(const TextTest& is_unwanted, const char* origin);
  /// Puts a wanted word where the model thought of it.
  void vary_words(const WordWish& wish, const Coefficients& weights);
  /// Takes the model's second thoughts, as long as they are within `most_regret` nats.
  void vary_at_doubts(size_t count, float most_regret);
  void add_samples(size_t count);

 private:
  const Architecture& architecture() const { return draft_.model().architecture(); }
  const Path& path() const { return path_.value(); }
  /// Returns the best hypothesis.
  Hypothesis add_beam(const Start& start, const char* origin);
  void finish(std::span<const Start> starts, std::span<const char* const> origins);

  const Draft& draft_;
  Decoder* decoder_;
  std::unique_ptr<Decoder> led_;  ///< If there is one, it has taken the place of the first decoder.
  Start start_;
  std::optional<Avoiding> keeping_address_;
  std::optional<Path> path_;
  std::vector<Candidate> candidates_;
  std::vector<Attempt> attempts_;  ///< One for each candidate.
};

}  // namespace sotto
