// What search sees of a model, whichever executor runs it.
//
//   auto decoder = network.encode(sources);
//   Prediction first = decoder->step({{Extension{.source = 0}}}, {})[0];
//   decoder->step({{Extension{.source = 0, .parent = first.node, .token = first.best[0].token}}}, {});
//
// Decoded prefixes form a tree. A step adds nodes to it and changes none, so any number of hypotheses can go on
// from any prefix, and share its cached state.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/pack/architecture.h"

namespace sotto {

/// A decoded prefix. Nodes are numbered from 0, in the order of the extensions that made them.
using Node = int32_t;
inline constexpr Node kNoNode = -1;

struct Extension {
  size_t source = 0;             ///< Index in the encoded sources.
  Node parent = kNoNode;         ///< An earlier node, also of the same step. kNoNode makes the empty prefix.
  Token token = kNoToken;        ///< What is appended to `parent`.
  std::span<const Token> asked;  ///< Next tokens to score, however unlikely.
};

struct Choice {
  Token token;
  float log_probability;
};

struct Prediction {
  Node node = kNoNode;
  std::vector<Choice> best;  ///< The likeliest next tokens, best first.
  std::vector<float> asked;  ///< The log-probability of each token that was asked for.
};

struct StepOptions {
  size_t best = 1;     ///< How many of the likeliest tokens to give.
  bool exact = false;  ///< Multiply the whole output layer, not a shortlist or a sketch of it.
};

/// The state of decoding a batch of sources. No result depends on what else is in the batch.
class Decoder {
 public:
  virtual ~Decoder() = default;

  virtual std::vector<Prediction> step(std::span<const Extension> extensions, const StepOptions& options) = 0;
  virtual size_t node_count() const = 0;

  struct Target {
    size_t source;
    std::span<const Token> tokens;  ///< With the end token.
  };
  /// For each target, the prediction before each of its tokens, with that token asked for. It takes one step.
  std::vector<std::vector<Prediction>> follow(std::span<const Target> targets, const StepOptions& options);
  /// The exact log-probability of each token of each target.
  std::vector<std::vector<float>> score(std::span<const Target> targets);
};

class Network {
 public:
  virtual ~Network() = default;

  /// No source may be empty. The network must outlive the result.
  virtual std::unique_ptr<Decoder> encode(std::span<const Tokens> sources) const = 0;
};

}  // namespace sotto
