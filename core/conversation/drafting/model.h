// A loaded pack, and one of its directions: the place where text meets the network.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/network/network.h"
#include "core/pack/pack.h"
#include "core/text/side.h"

namespace sotto {

/// The most tokens that the network is given as one source, or scores as one target.
inline constexpr size_t kMaxTokens = 512;
/// About how many tokens go through the network together: enough to reuse weights, few enough to bound memory.
inline constexpr size_t kBatchTokens = 320;

class Model {
 public:
  /// All of the pack's shards are filled. Throws PackError.
  explicit Model(std::unique_ptr<Pack> pack);

  const Manifest& manifest() const { return pack_->manifest(); }
  const Network& network() const { return *network_; }
  const Vocabulary& source_vocabulary() const { return *source_vocabulary_; }
  const Vocabulary& target_vocabulary() const { return *target_vocabulary_; }

 private:
  std::unique_ptr<Pack> pack_;
  std::shared_ptr<const Vocabulary> source_vocabulary_;
  std::shared_ptr<const Vocabulary> target_vocabulary_;
  std::unique_ptr<Network> network_;
};

class DirectedModel {
 public:
  /// Throws LanguageError if the model has no direction with exactly these tags.
  DirectedModel(std::shared_ptr<const Model> model, std::string_view from, std::string_view to);

  const Model& model() const { return *model_; }
  const Architecture& architecture() const { return model_->manifest().architecture; }
  Side from() const { return {*source_language_, model_->source_vocabulary()}; }
  Side to() const { return {*target_language_, model_->target_vocabulary()}; }

  /// What the network is given for `text`: the prompt, the text and the end token.
  Tokens source_tokens(std::string_view text) const;
  Tokens target_tokens(std::string_view text) const;
  std::string target_text(std::span<const Token> tokens, std::string_view unknown = {}) const;
  /// The one capital of the target language that the vocabulary lacks, such as T5's "Ä". The model learned to write the
  /// unknown token for it. Empty if there are none or several.
  const std::string& unknown_capital() const { return unknown_capital_; }

 private:
  std::shared_ptr<const Model> model_;
  const Direction* direction_ = nullptr;
  const Language* source_language_;
  const Language* target_language_;
  std::string unknown_capital_;
};

/// Returns `tokens`, or throws LimitError if there are more than kMaxTokens.
Tokens within_limit(Tokens tokens);

}  // namespace sotto
