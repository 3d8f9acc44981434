// Firefox's translation models: a Marian file, one or two vocabularies and, usually, a shortlist.
#include <fmt/format.h>

#include <cmath>
#include <optional>

#include "core/import/families.h"
#include "core/import/lexical_shortlist.h"
#include "core/import/marian_file.h"

namespace sotto {
namespace {

namespace fs = std::filesystem;

/// Settings that have only one value in what the network can run. Each is also Marian's default.
constexpr std::pair<const char*, const char*> kFixedSettings[] = {
    {"type", "transformer"},
    {"transformer-preprocess", ""},
    {"transformer-postprocess", "dan"},
    {"transformer-postprocess-emb", "d"},
    {"transformer-postprocess-top", ""},
    {"transformer-ffn-depth", "2"},
    {"transformer-no-projection", "false"},
    {"transformer-no-bias", "false"},
    {"transformer-no-affine", "false"},
    {"transformer-rnn-projection", "false"},
    {"transformer-train-position-embeddings", "false"},
    {"transformer-tied-layers", ""},
    {"layer-normalization", "false"},
    {"right-left", "false"},
};

/// The folder's one file of a kind, if it has any.
std::optional<fs::path> only_file(const ImportJob& job, std::string_view start, std::string_view end) {
  const std::vector<fs::path> files = find_files(job.folder, start, end);
  if (files.size() > 1) {
    throw ImportError(fmt::format("the folder has both {} and {}: put each direction in a folder of its own",
                                  files[0].filename().string(), files[1].filename().string()));
  }
  return files.empty() ? std::nullopt : std::optional(files[0]);
}

/// The user's direction, or the one in a name such as model.ende.intgemm.alphas.bin.
std::vector<Direction> read_direction(const ImportJob& job, const std::string& model_name) {
  if (!job.options.from.empty()) return {{job.options.from, job.options.to}};
  const std::string rest = model_name.substr(model_name.find('.') + 1);
  const std::string pair = rest.substr(0, rest.find('.'));
  if (pair.size() != 4 || !std::ranges::all_of(pair, [](char c) { return c >= 'a' && c <= 'z'; })) return {};
  return {{pair.substr(0, 2), pair.substr(2)}};
}

Architecture firefox_architecture(const MarianFile& model) {
  const auto require = [&](const std::string& key, const std::string& when_absent, const std::string& value) {
    if (model.setting(key, when_absent) == value) return;
    model.file().fail(fmt::format("the setting '{}: {}' is unsupported", key, model.setting(key, when_absent)));
  };
  for (const auto& [key, value] : kFixedSettings) require(key, value, value);
  const bool recurrent = model.setting("transformer-decoder-autoreg", "self-attention") != "self-attention";
  if (recurrent) {
    require("transformer-decoder-autoreg", "", "rnn");
    require("dec-cell", "gru", "ssru");
  }
  if (model.has("decoder_ff_logit_out_W") || model.has("decoder_ff_logit_out_Wt")) {
    model.file().fail("an output layer that is not tied to the embedding is unsupported");
  }

  const size_t width = model.size_setting("dim-emb", 512);
  const size_t heads = model.size_setting("transformer-heads", 8);
  if (width % heads != 0 || width % 2 != 0 || width < 4)
    model.file().fail("the width does not fit the number of heads");
  const size_t head_size = width / heads;
  const bool shared = model.has("Wemb");
  return {
      .width = width,
      .heads = heads,
      .head_size = head_size,
      .feed_forward = model.size_setting("transformer-dim-ffn", 2048),
      .encoder_layers = model.size_setting("enc-depth", 1),
      .decoder_layers = model.size_setting("dec-depth", 1),
      .source_vocabulary = model.rows(shared ? "Wemb" : "encoder_Wemb"),
      .target_vocabulary = model.rows(shared ? "Wemb" : "decoder_Wemb"),
      .activation = activation_named(model.setting("transformer-ffn-activation", "swish"), model.file().name()),
      .recurrent = recurrent,
      .norm_epsilon = 1e-6f,
      .embedding_scale = std::sqrt(static_cast<float>(width)),
      .attention_scale = 1 / std::sqrt(static_cast<float>(head_size)),
      .sinusoid_steps = width / 2 - 1,
      .length_factor = 2,
      .start_token = kNoToken,
      .end_token = 0,
      .banned_token = 1,  // The unknown token.
  };
}

class FirefoxConverter {
 public:
  FirefoxConverter(const Architecture& shape, MarianFile& model, PackWriter& pack)
      : shape_(shape), model_(model), pack_(pack) {}

  void tables() {
    const bool shared = model_.has("Wemb");
    model_.copy_matrix(shared ? "Wemb" : "encoder_Wemb", shape_.source_vocabulary, shape_.width, pack_,
                       "encoder.embedding");
    if (!shared) model_.copy_matrix("decoder_Wemb", shape_.target_vocabulary, shape_.width, pack_, "decoder.embedding");
    if (model_.has("decoder_ff_logit_out_b")) vector("decoder_ff_logit_out_b", "output.bias", shape_.target_vocabulary);
  }

  void layer(const std::string& stack, size_t layer) {
    const std::string from = fmt::format("{}_l{}_", stack, layer + 1);
    const std::string to = fmt::format("{}.{}.", stack, layer);
    if (stack == "decoder" && shape_.recurrent) {
      model_.copy_matrix(from + "rnn_W", shape_.width, shape_.width, pack_, to + "self.input");
      linear(from + "rnn", "f", to + "self.forget", shape_.width, shape_.width);
      norm(from + "rnn_ffn", to + "self");
    } else {
      attention(from + "self", to + "self");
    }
    if (stack == "decoder") attention(from + "context", to + "cross");
    linear(from + "ffn", "1", to + "feed_forward.up", shape_.feed_forward, shape_.width);
    linear(from + "ffn", "2", to + "feed_forward.down", shape_.width, shape_.feed_forward);
    norm(from + "ffn_ffn", to + "feed_forward");
  }

 private:
  void attention(const std::string& from, const std::string& to) {
    for (const std::string name : {"query", "key", "value", "out"}) {
      linear(from, name.substr(0, 1), fmt::format("{}.{}", to, name), shape_.width, shape_.width);
    }
    norm(from + "_Wo", to);
  }

  void linear(const std::string& from, const std::string& suffix, const std::string& to, size_t rows, size_t columns) {
    model_.copy_matrix(from + "_W" + suffix, rows, columns, pack_, to);
    vector(from + "_b" + suffix, to + ".bias", rows);
  }

  void norm(const std::string& from, const std::string& to) {
    vector(from + "_ln_scale", to + ".norm", shape_.width);
    vector(from + "_ln_bias", to + ".norm.bias", shape_.width);
  }

  void vector(const std::string& from, const std::string& to, size_t size) {
    pack_.add_floats(to, model_.read_vector(from, size));
  }

  const Architecture& shape_;
  MarianFile& model_;
  PackWriter& pack_;
};

void copy_vocabularies(const ImportJob& job, const Architecture& shape, PackWriter& pack) {
  const auto read = [&](const std::string& own, size_t rows) {
    std::optional<fs::path> path = only_file(job, own, ".spm");
    if (!path) path = only_file(job, "vocab", ".spm");
    if (!path) throw ImportError(fmt::format("the vocabulary is missing: there is no vocab.*.spm or {}.*.spm", own));
    return checked_vocabulary(read_small_file(*path), path->filename().string(), rows, /*exactly=*/true);
  };
  const std::string source = read("srcvocab", shape.source_vocabulary);
  const std::string target = read("trgvocab", shape.target_vocabulary);
  pack.add_bytes("encoder.vocabulary", source);
  if (target != source) pack.add_bytes("decoder.vocabulary", target);
}

}  // namespace

Manifest import_firefox(const ImportJob& job) {
  MarianFile model(only_file(job, "model.", ".bin").value_or(job.folder / "model.bin"));
  Architecture shape = firefox_architecture(model);
  std::optional<LexicalShortlist> shortlist;
  if (const auto path = only_file(job, "lex.", ".bin")) shortlist = read_lexical_shortlist(*path, shape);
  if (shortlist) shape.shortlist_first = shortlist->first;

  PackWriter pack = job.start(shape, read_direction(job, model.file().name()), "MPL-2.0",
                              "a model in the format of Mozilla's Firefox Translations");
  copy_vocabularies(job, shape, pack);
  if (shortlist) {
    pack.add_list("shortlist.offsets", shortlist->offsets);
    pack.add_list("shortlist.tokens", shortlist->tokens);
  }
  FirefoxConverter converter(shape, model, pack);
  converter.tables();
  const size_t layers = shape.encoder_layers + shape.decoder_layers;
  for (size_t layer = 0; layer < layers; ++layer) {
    const bool encoder = layer < shape.encoder_layers;
    converter.layer(encoder ? "encoder" : "decoder", encoder ? layer : layer - shape.encoder_layers);
    job.host.progress(static_cast<double>(layer + 1) / static_cast<double>(layers));
  }
  return pack.finish();
}

}  // namespace sotto
