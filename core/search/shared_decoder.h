// Lets many searches share their work: a prefix that any of them has decoded is never decoded again.
#pragma once

#include <map>
#include <memory>

#include "core/network/network.h"

namespace sotto {

class SharedDecoder final : public Decoder {
 public:
  /// How many of each prefix's likeliest tokens are kept. No search gets more.
  static constexpr size_t kChoices = 24;

  /// `decoder` has no nodes yet.
  explicit SharedDecoder(std::unique_ptr<Decoder> decoder) : decoder_(std::move(decoder)) {}

  /// For a decoder of one source: from now on, every hypothesis comes after `lead`, which is no part of it.
  void begin_with(const Tokens& lead);

  std::vector<Prediction> step(std::span<const Extension> extensions, const StepOptions& options) override;
  size_t node_count() const override { return real_nodes_.size(); }

 private:
  std::unique_ptr<Decoder> decoder_;
  Extension root_;                            ///< What stands for the empty prefix.
  std::vector<Node> real_nodes_;              ///< For each of this decoder's nodes, the one in `decoder_`.
  std::vector<std::vector<Choice>> choices_;  ///< For each real node.
  /// The real node of a real parent and a token. An empty prefix is kNoNode and its source.
  std::map<std::pair<Node, Token>, Node> children_;
};

}  // namespace sotto
