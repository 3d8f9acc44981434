#include "core/conversation/drafting/model.h"

#include <fmt/format.h>

#include "core/network/offload.h"
#include "core/text/stand_ins.h"
#include "core/text/words.h"

namespace sotto {

Model::Model(std::unique_ptr<Pack> pack) : pack_(std::move(pack)) {
  const std::string_view pieces = pack_->has("encoder.pieces") ? pack_->bytes("encoder.pieces") : "";
  const std::string_view target_pieces = pack_->has("decoder.pieces") ? pack_->bytes("decoder.pieces") : pieces;
  source_vocabulary_ = std::make_shared<Vocabulary>(pack_->bytes("encoder.vocabulary"), pieces);
  target_vocabulary_ = pack_->has("decoder.vocabulary")
                           ? std::make_shared<Vocabulary>(pack_->bytes("decoder.vocabulary"), target_pieces)
                           : source_vocabulary_;
  const Architecture& architecture = manifest().architecture;
  if (source_vocabulary_->size() > architecture.source_vocabulary ||
      target_vocabulary_->size() > architecture.target_vocabulary) {
    pack_->fail("the vocabulary has more pieces than the embedding has rows");
  }
  network_ = make_network(*pack_);
  is_plain_.resize(architecture.target_vocabulary);
}

const std::string& Model::unknown_capital(const Language& target) const {
  const auto [known, is_new] = unknown_capitals_.try_emplace(&target);
  if (!is_new) return known->second;
  std::vector<std::string> lacking;
  for (const std::string& letter : target.letters) {
    if (!target_vocabulary_->can_write(to_upper(letter))) lacking.push_back(to_upper(letter));
  }
  if (lacking.size() == 1) known->second = lacking[0];
  return known->second;
}

bool Model::is_plain(Token token) const {
  std::optional<bool>& known = is_plain_.at(token);
  if (!known) {
    const std::string piece = target_vocabulary_->piece(token);
    known = !piece.empty() && !StandIns::may_have_one(piece);
  }
  return *known;
}

DirectedModel::DirectedModel(std::shared_ptr<const Model> model, std::string_view from, std::string_view to)
    : model_(std::move(model)), source_language_(&Language::of(from)), target_language_(&Language::of(to)) {
  for (const Direction& direction : model_->manifest().directions) {
    if (direction.from == from && direction.to == to) direction_ = &direction;
  }
  if (!direction_) {
    throw LanguageError(fmt::format("pack '{}' does not translate '{}' to '{}'", model_->manifest().name, from, to));
  }
}

Tokens DirectedModel::source_tokens(std::string_view text) const {
  Tokens tokens = model_->source_vocabulary().encode(direction_->prompt + std::string(text));
  if (direction_->prompt_token != kNoToken) tokens.insert(tokens.begin(), direction_->prompt_token);
  tokens.push_back(architecture().end_token);
  return tokens;
}

Tokens DirectedModel::target_tokens(std::string_view text) const {
  Tokens tokens = model_->target_vocabulary().encode(text);
  tokens.push_back(architecture().end_token);
  return tokens;
}

std::string DirectedModel::target_text(std::span<const Token> tokens, std::string_view unknown) const {
  if (!tokens.empty() && tokens.back() == architecture().end_token) tokens = tokens.first(tokens.size() - 1);
  return model_->target_vocabulary().decode(tokens, unknown);
}

Tokens within_limit(Tokens tokens) {
  if (tokens.size() <= kMaxTokens) return tokens;
  throw LimitError(fmt::format("the text has {} tokens, over the limit of {} for text that is not split into sentences",
                               tokens.size(), kMaxTokens));
}

}  // namespace sotto
