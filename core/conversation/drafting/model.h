// A loaded pack, and one of its directions: the place where text meets the network.
#pragma once

#include <map>
#include <memory>
#include <optional>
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
  /// The one capital of `target` that the vocabulary lacks, such as T5's "Ä". The model learned to write the unknown
  /// token for it. Empty if there are none or several.
  const std::string& unknown_capital(const Language& target) const;
  /// Whether a token of the target is text with nothing of a stand-in, as most are. Search asks at every step.
  bool is_plain(Token token) const;

 private:
  std::unique_ptr<Pack> pack_;
  std::shared_ptr<const Vocabulary> source_vocabulary_;
  std::shared_ptr<const Vocabulary> target_vocabulary_;
  std::unique_ptr<Network> network_;
  // Both are filled on first use.
  mutable std::map<const Language*, std::string> unknown_capitals_;
  mutable std::vector<std::optional<bool>> is_plain_;  ///< By token.
};

class DirectedModel {
 public:
  /// Throws LanguageError if the model has no direction with exactly these tags.
  DirectedModel(std::shared_ptr<const Model> model, std::string_view from, std::string_view to);

  const Model& model() const { return *model_; }
  const Network& network() const { return model_->network(); }
  /// The kinds of context that it was trained on.
  const ContextTokens& trained_context() const { return model_->manifest().context; }
  const Architecture& architecture() const { return model_->manifest().architecture; }
  Side from() const { return {*source_language_, model_->source_vocabulary()}; }
  Side to() const { return {*target_language_, model_->target_vocabulary()}; }

  /// What the network is given for `text`: the prompt, the text and the end token.
  Tokens source_tokens(std::string_view text) const;
  Tokens target_tokens(std::string_view text) const;
  std::string target_text(std::span<const Token> tokens, std::string_view unknown = {}) const;
  const std::string& unknown_capital() const { return model_->unknown_capital(*target_language_); }

 private:
  std::shared_ptr<const Model> model_;
  const Direction* direction_ = nullptr;
  const Language* source_language_;
  const Language* target_language_;
};

/// Returns `tokens`, or throws LimitError if there are more than kMaxTokens.
Tokens within_limit(Tokens tokens);

}  // namespace sotto
