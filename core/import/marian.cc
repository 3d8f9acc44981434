// OPUS-MT and other Marian models, as `transformers` saves them.
#include <fmt/format.h>
#include <sentencepiece_model.pb.h>

#include <cmath>
#include <unordered_set>

#include "core/import/families.h"
#include "core/import/marian_directions.h"
#include "core/import/tables.h"

namespace sotto {
namespace {

Architecture marian_architecture(const ConfigFields& config) {
  for (const std::string setting : {"attention_heads", "ffn_dim"}) {
    if (config.size("decoder_" + setting) != config.size("encoder_" + setting)) {
      config.fail("decoder_" + setting, "the same as the encoder's: other models are unsupported");
    }
  }
  const size_t width = config.size("d_model");
  const size_t heads = config.number<size_t>("encoder_attention_heads", 1, width);
  if (width % heads != 0 || width % 2 != 0) config.fail("d_model", "even, and a multiple of the number of heads");
  const size_t head_size = width / heads;
  const size_t vocabulary = config.number<size_t>("vocab_size", 2, 1 << 20);
  const bool shared = config.flag("share_encoder_decoder_embeddings", true);
  return {
      .width = width,
      .heads = heads,
      .head_size = head_size,
      .feed_forward = config.size("encoder_ffn_dim"),
      .encoder_layers = config.size("encoder_layers"),
      .decoder_layers = config.size("decoder_layers"),
      .source_vocabulary = vocabulary,
      .target_vocabulary = shared ? vocabulary : config.size("decoder_vocab_size", vocabulary),
      .activation = activation_named(config.text("activation_function"), "config.json"),
      .norm_epsilon = 1e-5f,
      .embedding_scale = config.flag("scale_embedding") ? std::sqrt(static_cast<float>(width)) : 1,
      .attention_scale = 1 / std::sqrt(static_cast<float>(head_size)),
      .sinusoid_steps = width / 2,
      .length_factor = 3,
      .start_token = static_cast<Token>(config.size("decoder_start_token_id")),
      .end_token = static_cast<Token>(config.size("eos_token_id", 0)),
      .banned_token = static_cast<Token>(config.size("pad_token_id")),
  };
}

/// The pieces of a vocab.json, in the order of their ids.
std::vector<std::string> read_pieces(const std::filesystem::path& path, size_t rows) {
  const Json json = read_json(path);
  const ConfigFields ids(json, path.filename().string());
  ids.size("<unk>");
  std::vector<std::string> pieces(rows);
  for (const auto& item : json.items()) {
    if (item.key().find('\0') == std::string::npos) pieces[ids.number<size_t>(item.key(), 0, rows - 1)] = item.key();
  }
  return pieces;
}

std::string joined(const std::vector<std::string>& pieces) {
  std::string text;
  for (const std::string& piece : pieces) (text += piece) += '\0';
  return text;
}

/// A SentencePiece model that only splits text, since the ids come from `pieces`. Some published models lack one
/// side's list, and would write nonsense.
std::string read_splitter(const std::filesystem::path& path, const std::vector<std::string>& pieces) {
  const std::string name = path.filename().string();
  std::string bytes = checked_vocabulary(read_small_file(path), name, SIZE_MAX);
  sentencepiece::ModelProto model;
  model.ParseFromString(bytes);
  const std::unordered_set<std::string_view> numbered(pieces.begin(), pieces.end());
  const auto known =
      std::ranges::count_if(model.pieces(), [&](const auto& piece) { return numbered.contains(piece.piece()); });
  if (known < model.pieces_size() / 2) {
    throw ImportError(fmt::format("{}: only {} of its {} pieces are in vocab.json, so the model is broken", name, known,
                                  model.pieces_size()));
  }
  return bytes;
}

class MarianConverter {
 public:
  MarianConverter(const Architecture& shape, Checkpoint& checkpoint, PackWriter& pack)
      : width_(shape.width), feed_forward_(shape.feed_forward), checkpoint_(checkpoint), pack_(pack) {}

  void stack(const std::string& stack, size_t layers) {
    for (size_t layer = 0; layer < layers; ++layer) {
      const std::string from = fmt::format("model.{}.layers.{}.", stack, layer);
      const std::string to = fmt::format("{}.{}.", stack, layer);
      attention(from + "self_attn", to + "self");
      if (stack == "decoder") attention(from + "encoder_attn", to + "cross");
      linear(from + "fc1", to + "feed_forward.up", feed_forward_, width_);
      linear(from + "fc2", to + "feed_forward.down", width_, feed_forward_);
      norm(from + "final_layer_norm", to + "feed_forward.norm");
    }
  }

 private:
  void attention(const std::string& from, const std::string& to) {
    linear(from + ".q_proj", to + ".query", width_, width_);
    linear(from + ".k_proj", to + ".key", width_, width_);
    linear(from + ".v_proj", to + ".value", width_, width_);
    linear(from + ".out_proj", to + ".out", width_, width_);
    norm(from + "_layer_norm", to + ".norm");
  }

  void linear(const std::string& from, const std::string& to, size_t rows, size_t columns) {
    pack_.add_weights(to, checkpoint_.read(from + ".weight", rows, columns), columns);
    pack_.add_floats(to + ".bias", checkpoint_.read(from + ".bias", 1, rows));
  }

  void norm(const std::string& from, const std::string& to) {
    pack_.add_floats(to, checkpoint_.read(from + ".weight", 1, width_));
    pack_.add_floats(to + ".bias", checkpoint_.read(from + ".bias", 1, width_));
  }

  size_t width_;
  size_t feed_forward_;
  Checkpoint& checkpoint_;
  PackWriter& pack_;
};

}  // namespace

Manifest import_marian(const ImportJob& job, const ConfigFields& config) {
  const Architecture shape = marian_architecture(config);
  std::vector<std::string> pieces = read_pieces(job.folder / "vocab.json", shape.source_vocabulary);
  PackWriter pack = job.start(shape, job.tuned.is_null() ? marian_directions(job, pieces) : std::vector<Direction>());

  pack.add_bytes("encoder.vocabulary", read_splitter(job.folder / "source.spm", pieces));
  pack.add_bytes("encoder.pieces", joined(pieces));
  if (std::filesystem::exists(job.folder / "target_vocab.json")) {
    pieces = read_pieces(job.folder / "target_vocab.json", shape.target_vocabulary);
    pack.add_bytes("decoder.pieces", joined(pieces));
  } else if (shape.target_vocabulary != shape.source_vocabulary) {
    throw ImportError("target_vocab.json is missing, and config.json gives the decoder a vocabulary of its own");
  }
  pack.add_bytes("decoder.vocabulary", read_splitter(job.folder / "target.spm", pieces));

  Checkpoint checkpoint(job.folder, job.host.progress);
  // Until 2024, the converter could leave a random output layer in a tied model.
  copy_tables(checkpoint, "model.", config.flag("tie_word_embeddings", true), shape, pack);
  if (checkpoint.has("final_logits_bias")) {
    pack.add_floats("output.bias", checkpoint.read("final_logits_bias", 1, shape.target_vocabulary));
  }
  MarianConverter converter(shape, checkpoint, pack);
  converter.stack("encoder", shape.encoder_layers);
  converter.stack("decoder", shape.decoder_layers);
  return pack.finish();
}

}  // namespace sotto
