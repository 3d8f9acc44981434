// A translation with the turns that the model did not take. Variants leave it at one of those and are decoded on from
// there, so they cost only their own ends.
#pragma once

#include <optional>

#include "core/search/hypothesis.h"

namespace sotto {

/// Of a target that `Decoder::follow` has followed.
float log_probability_of(std::span<const Prediction> followed);

class Path {
 public:
  /// Another token in the place of one of the path's.
  struct Fork {
    size_t place;
    Choice choice;
    float regret;  ///< How much less likely it is than the path's own, in nats.
  };

  /// `start`'s prefix is not read. Through a SharedDecoder that has searched for `tokens`, this decodes nothing.
  Path(Decoder& decoder, const Architecture& architecture, const Start& start, const Tokens& tokens);

  const Hypothesis& hypothesis() const { return hypothesis_; }
  /// The path's first `count` tokens.
  Start until(size_t count) const;

  /// Those with less than `most_regret`, from the least up.
  std::vector<Fork> forks(float most_regret) const;
  Start take(const Fork& fork) const;

  /// For each of `places`, the path until there and then `phrase`, from where the phrase is likeliest down.
  std::vector<Start> put(const Tokens& phrase, std::span<const size_t> places) const;
  /// Puts one of `phrases` at `place`, and decodes the `run_up` tokens before it again, so that an article can agree
  /// with it. Returns the likeliest way to do so, if the constraint allows any.
  std::optional<Start> lead_into(std::span<const Tokens> phrases, size_t place, size_t run_up) const;

 private:
  Decoder* decoder_;
  const Architecture* architecture_;
  Start start_;
  Hypothesis hypothesis_;
  std::vector<Prediction> predictions_;  ///< Before each token, which is the one that was asked for.
};

}  // namespace sotto
