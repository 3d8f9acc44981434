#include "core/text/vocabulary.h"

#include <sentencepiece_processor.h>

#include <ranges>

#include "core/errors.h"

namespace sotto {

Vocabulary::Vocabulary(std::string_view model, std::string_view pieces)
    : processor_(std::make_unique<sentencepiece::SentencePieceProcessor>()) {
  if (!processor_->LoadFromSerializedProto(model).ok()) throw PackError("the vocabulary is not a SentencePiece model");
  unknown_ = processor_->unk_id();
  if (pieces.empty()) return;

  pieces.remove_suffix(1);
  for (const auto piece : std::views::split(pieces, '\0')) pieces_.emplace_back(piece.begin(), piece.end());
  ids_.reserve(pieces_.size());
  for (size_t id = 0; id < pieces_.size(); ++id) ids_.emplace(pieces_[id], id);
  if (!ids_.contains("<unk>")) throw PackError("the vocabulary has no <unk>");
  unknown_ = ids_.at("<unk>");
}

Vocabulary::~Vocabulary() = default;

size_t Vocabulary::size() const { return pieces_.empty() ? processor_->GetPieceSize() : pieces_.size(); }

Tokens Vocabulary::encode(std::string_view text) const {
  if (pieces_.empty()) return processor_->EncodeAsIds(text);
  Tokens tokens;
  for (const std::string& piece : processor_->EncodeAsPieces(text)) {
    const auto found = ids_.find(piece);
    tokens.push_back(found == ids_.end() ? unknown_ : found->second);
  }
  return tokens;
}

std::string Vocabulary::decode(std::span<const Token> tokens) const {
  Tokens known(tokens.begin(), tokens.end());
  std::erase_if(known, [&](Token token) { return token == unknown_ || std::cmp_greater_equal(token, size()); });
  std::string text;
  if (pieces_.empty()) {
    text = processor_->DecodeIds(known);
  } else {
    // The list also has the other language's pieces, which this SentencePiece model could not decode.
    for (const Token token : known) text += pieces_[token];
    constexpr std::string_view kSpace = "▁";
    for (size_t at = 0; (at = text.find(kSpace, at)) != std::string::npos;) text.replace(at, kSpace.size(), " ");
  }
  text.erase(text.find_last_not_of(' ') + 1);
  return text.erase(0, text.find_first_not_of(' '));
}

}  // namespace sotto
