#include "core/import/tokenizer_json.h"

#include <google/protobuf/stubs/strutil.h>
#include <sentencepiece_model.pb.h>

#include "core/import/file.h"

namespace sotto {
namespace {

using Piece = sentencepiece::ModelProto::SentencePiece;

/// SentencePiece's own table of normalisation rules, from a normaliser or from a sequence of them.
std::string character_map(const ConfigFields& normalizer) {
  std::string table;
  for (const ConfigFields& step :
       normalizer.has("normalizers") ? normalizer.objects("normalizers") : std::vector{normalizer}) {
    if (step.has("precompiled_charsmap") &&
        !google::protobuf::Base64Unescape(step.text("precompiled_charsmap"), &table)) {
      step.fail("precompiled_charsmap", "base64");
    }
  }
  return table;
}

}  // namespace

std::string sentencepiece_from_tokenizer_json(const std::filesystem::path& path) {
  const Json json = read_json(path);
  const ConfigFields tokenizer(json, path.filename().string());
  const ConfigFields unigram = tokenizer.object("model");
  if (unigram.text("type") != "Unigram") unigram.fail("type", "\"Unigram\"");

  sentencepiece::ModelProto model;
  if (tokenizer.has("normalizer")) {
    model.mutable_normalizer_spec()->set_precompiled_charsmap(character_map(tokenizer.object("normalizer")));
  }
  for (const Json& entry : unigram.list("vocab")) {
    if (!entry.is_array() || entry.size() != 2 || !entry[0].is_string() || !entry[1].is_number()) {
      unigram.fail("vocab", "a list of pieces with their scores");
    }
    Piece& piece = *model.add_pieces();
    piece.set_piece(entry[0].get<std::string>());
    piece.set_score(entry[1].get<float>());
  }
  for (const ConfigFields& added : tokenizer.objects("added_tokens")) {
    const int id = added.number("id", 0, INT32_MAX);
    if (id > model.pieces_size()) added.fail("id", "the next free id");
    Piece& piece = id < model.pieces_size() ? *model.mutable_pieces(id) : *model.add_pieces();
    piece.set_piece(added.text("content"));
    piece.set_type(added.flag("special") ? Piece::CONTROL : Piece::USER_DEFINED);
  }
  model.mutable_pieces(unigram.number("unk_id", 0, model.pieces_size() - 1))->set_type(Piece::UNKNOWN);
  return model.SerializeAsString();
}

}  // namespace sotto
