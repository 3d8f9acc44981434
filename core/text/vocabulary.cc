#include "core/text/vocabulary.h"

#include <sentencepiece_processor.h>

#include <algorithm>
#include <ranges>

#include "core/errors.h"
#include "core/text/pattern.h"
#include "core/text/words.h"

namespace sotto {
namespace {

/// How SentencePiece writes the unknown token.
constexpr std::string_view kUnknown = " ⁇ ";

/// Every text that comes from a pack passes here, and a damaged pack can hold any bytes.
std::string with_spaces(std::string pieces) {
  require_utf8(pieces);
  return replaced(std::move(pieces), "▁", " ");
}

std::string trimmed(std::string text) {
  text.erase(text.find_last_not_of(' ') + 1);
  return text.erase(0, text.find_first_not_of(' '));
}

}  // namespace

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

std::string Vocabulary::decode(std::span<const Token> tokens, std::string_view unknown) const {
  Tokens known(tokens.begin(), tokens.end());
  std::erase_if(known, [&](Token token) { return std::cmp_greater_equal(token, size()); });
  // A list also has the other language's pieces, which this SentencePiece model could not decode.
  std::string text = pieces_.empty() ? processor_->DecodeIds(known) : "";
  for (const Token token : pieces_.empty() ? Tokens() : known) text += token == unknown_ ? kUnknown : pieces_[token];
  return trimmed(replaced(with_spaces(std::move(text)), kUnknown, unknown));
}

std::string Vocabulary::piece(Token token) const {
  if (token == unknown_ || std::cmp_greater_equal(token, size())) return "";
  if (!pieces_.empty()) return with_spaces(std::string(pieces_[token]));
  if (processor_->IsControl(token)) return "";
  return processor_->IsByte(token) ? processor_->DecodeIds({token}) : with_spaces(processor_->IdToPiece(token));
}

bool Vocabulary::can_write(std::string_view text) const {
  // SentencePiece takes quadratic time over a run of unknown characters.
  static const Pattern part(R"((?s) .{1,200}+ \p{M}{0,8}+)");
  const auto is_unwritable = [&](Token token) {
    return token == unknown_ || (pieces_.empty() && processor_->IsByte(token));
  };
  for (auto match = part.find(text); match; match = part.find(text, match->end())) {
    if (std::ranges::any_of(encode((*match)[0]), is_unwritable)) return false;
  }
  return true;
}

std::string Vocabulary::normalize(std::string_view word) const {
  return trimmed(with_spaces(processor_->Normalize(word)));
}

}  // namespace sotto
