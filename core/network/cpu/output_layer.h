// From the decoder's last rows to log-probabilities of the next token.
//
// Multiplying the whole vocabulary would be nearly half of each step, so it takes two passes. A rough one covers the
// pack's shortlist if it has one, else a sketch of a large vocabulary, else the whole table in int8. Its leaders,
// and the tokens that were asked for, are then computed from unquantised activations. The normaliser adds those
// exact logits to the rough ones of the rest; docs/architecture.md gives its tolerance.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/kernels/matmul.h"
#include "core/kernels/sketch.h"
#include "core/network/graph.h"
#include "core/network/network.h"
#include "core/network/shortlist.h"

namespace sotto {

class OutputLayer {
 public:
  /// Some rows of the table, ready to multiply.
  struct Selection {
    Tokens tokens;  ///< In rising order.
    Panels panels;
    std::vector<float> bias;  ///< Empty for none.
  };

  OutputLayer(Pack& pack, const Graph& graph);

  const std::optional<Shortlist>& shortlist() const { return shortlist_; }

  /// The shortlist of each source. Empty if the pack has none.
  std::vector<Selection> select(std::span<const Tokens> sources) const;

  /// One prediction, without its node, for each row of `hidden`.
  std::vector<Prediction> predict(const Rows& hidden, std::span<const Extension> extensions,
                                  std::span<const Selection> shortlists, const StepOptions& options) const;

 private:
  Selection gather(Tokens tokens) const;
  void multiply_all(const QuantizedRows& hidden, Rows& logits) const;

  /// `logits` are the rough ones of `tokens`, or of all tokens if that is empty.
  Prediction refine(std::span<const float> hidden, std::span<float> logits, std::span<const Token> tokens,
                    std::span<const Token> asked, size_t best, size_t spare) const;

  Weights table_;
  std::span<const float> bias_;
  std::optional<Shortlist> shortlist_;
  std::optional<Sketch> sketch_;
};

}  // namespace sotto
