#include "tests/fuzz/micro_models.h"

#include <fmt/format.h>
#include <google/protobuf/stubs/strutil.h>
#include <sentencepiece_model.pb.h>

#include "core/conversation/scoring.h"
#include "core/import/file.h"

namespace sotto::fuzz {
namespace {

using Shape = std::vector<uint32_t>;

/// The first three are control tokens, of which the second is the unknown one.
const std::vector<std::string> kPieces = {"</s>", "<unk>", "<pad>", "▁", "▁h", "e", "l", "o", "h", ".", "X", "t"};
constexpr uint32_t kTokens = 12;
constexpr uint32_t kWidth = 4;
constexpr uint32_t kHidden = 6;

template <class T>
std::string bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// Their low bits are zeros, so they are finite in every type that they may be read as.
std::string some_floats(size_t count) {
  std::vector<float> values(count);
  for (size_t i = 0; i < count; ++i) values[i] = static_cast<float>((i * i + count) % 31) / 16 - 1;
  return bytes_of(values);
}

/// SentencePiece's smallest table of normalisation rules: a trie of 256 units, which turns "H" into "h".
std::string character_map() {
  std::vector<uint32_t> trie(256);
  trie['H'] = 'H' | 1 << 8 | 1 << 10;
  trie['H' ^ 1] = 1U << 31;
  return bytes_of<uint32_t>({1024}) + bytes_of(trie) + 'h' + '\0';
}

std::string sentencepiece_file(bool normalizes, const std::vector<std::string>& pieces = kPieces) {
  using Piece = sentencepiece::ModelProto::SentencePiece;
  sentencepiece::ModelProto model;
  for (const std::string& text : pieces) {
    Piece& piece = *model.add_pieces();
    piece.set_piece(text);
    piece.set_type(text == "<unk>"                            ? Piece::UNKNOWN
                   : text.starts_with('<') && text.size() > 1 ? Piece::CONTROL
                                                              : Piece::NORMAL);
  }
  if (normalizes) model.mutable_normalizer_spec()->set_precompiled_charsmap(character_map());
  return model.SerializeAsString();
}

std::string tokenizer_json() {
  std::string map;
  google::protobuf::Base64Escape(character_map(), &map);
  Json json = Json::parse(R"({"model": {"type": "Unigram", "unk_id": 1},
      "added_tokens": [{"id": 0, "content": "</s>", "special": true}, {"id": 11, "content": "<x>"}]})");
  json["normalizer"]["normalizers"][0]["precompiled_charsmap"] = map;
  for (size_t id = 0; id + 1 < kTokens; ++id) json["model"]["vocab"].push_back({kPieces[id], -1.5});
  return json.dump();
}

/// Marian's binary file. Its settings come last and have room to spare, so a mutation may change their size.
class MarianItems {
 public:
  void add(const std::string& name, uint64_t type, const Shape& shape, const std::string& data) {
    headers_.insert(headers_.end(), {name.size() + 1, type, shape.size(), data.size()});
    names_ += name + '\0';
    shapes_ += bytes_of(shape);
    data_ += data;
  }
  void add_floats(const std::string& name, uint32_t rows, uint32_t columns) {
    add(name, 0x404, {rows, columns}, some_floats(size_t{rows} * columns));
  }
  void add_int8(const std::string& name, uint32_t rows, uint32_t columns) {
    add(name, 0x4101, {rows, columns}, some_floats(rows * columns / 4) + bytes_of<float>({127}));
  }
  std::string finish(const std::string& settings) {
    const std::string room(32, '\0');
    add("special:model.yml", 0x101, {1}, settings + room);
    return bytes_of<uint64_t>({1, headers_.size() / 4}) + bytes_of(headers_) + names_ + shapes_ +
           bytes_of<uint64_t>({0}) + data_ + room;
  }

 private:
  std::vector<uint64_t> headers_;
  std::string names_;
  std::string shapes_;
  std::string data_;
};

std::string shortlist_file() {
  std::vector<uint64_t> header_and_offsets = {0xF11A48D5013417F5, 0, 3, 1, kTokens + 1, kTokens};
  for (uint64_t token = 0; token <= kTokens; ++token) header_and_offsets.push_back(token);
  return bytes_of(header_and_offsets) + bytes_of<uint32_t>({0, 1, 2, 3, 4, 7, 6, 5, 8, 9, 10, 11});
}

}  // namespace

Files micro_marian(const std::string& form) {
  Files files;
  for (const auto& file : std::filesystem::directory_iterator(fixture("checkpoints/" + form))) {
    files[file.path().filename()] = read_small_file(file.path());
  }
  return files;
}

Files micro_t5(bool flan) {
  Json header;
  const auto add = [&](const std::string& name, const Shape& shape) {
    const size_t bytes = size_t{4} * shape[0] * (shape.size() > 1 ? shape[1] : 1);
    header[name + ".weight"] = {{"dtype", "F32"}, {"shape", shape}, {"data_offsets", {0, bytes}}};
  };
  add("shared", {kTokens, kWidth});
  if (flan) add("lm_head", {kTokens, kWidth});
  for (const std::string stack : {"encoder", "decoder"}) {
    size_t sublayer = 0;
    const auto next = [&](const std::string& module) {
      const std::string name = fmt::format("{}.block.0.layer.{}.", stack, sublayer++);
      add(name + "layer_norm", {kWidth});
      return name + module + '.';
    };
    const auto attention = [&](const std::string& name) {
      for (const char* input : {"q", "k", "v"}) add(name + input, {6, kWidth});
      add(name + "o", {kWidth, 6});
    };
    attention(next("SelfAttention"));
    if (stack == "decoder") attention(next("EncDecAttention"));
    const std::string dense = next("DenseReluDense");
    add(dense + (flan ? "wi_0" : "wi"), {kHidden, kWidth});
    if (flan) add(dense + "wi_1", {kHidden, kWidth});
    add(dense + "wo", {kWidth, kHidden});
    add(stack + ".block.0.layer.0.SelfAttention.relative_attention_bias", {4, 2});
    add(stack + ".final_layer_norm", {kWidth});
  }
  Json config = Json::parse(R"({"model_type": "t5", "vocab_size": 12, "d_model": 4, "d_ff": 6, "num_heads": 2,
      "d_kv": 3, "num_layers": 1, "relative_attention_num_buckets": 4, "relative_attention_max_distance": 3,
      "layer_norm_epsilon": 0.001, "eos_token_id": 0, "decoder_start_token_id": 2,
      "task_specific_params": {"translation_en_to_de": {"prefix": "to "}}})");
  if (!flan) {
    config["sotto"] = Json::parse(R"({"licence": "MIT", "credit": "", "directions": [{"from": "en", "to": "de"}],
        "context": {"turn": 2, "turn_tokens": 8, "category": 11}})");
    return {{"config.json", config.dump()},
            {kSafetensorsHeader, header.dump()},
            {"spiece.model", sentencepiece_file(true)}};
  }
  config["feed_forward_proj"] = "gated-gelu";
  return {{"config.json", config.dump()}, {kSafetensorsHeader, header.dump()}, {"tokenizer.json", tokenizer_json()}};
}

Files micro_firefox(bool recurrent) {
  MarianItems items;
  const auto matrix = [&](const std::string& name, uint32_t rows, uint32_t columns) {
    recurrent ? items.add_int8(name, rows, columns) : items.add_floats(name, rows, columns);
  };
  const auto linear = [&](const std::string& name, const std::string& suffix, uint32_t inputs, uint32_t outputs) {
    matrix(name + "_W" + suffix, inputs, outputs);
    items.add_floats(name + "_b" + suffix, 1, outputs);
  };
  const auto norm = [&](const std::string& name) {
    for (const char* part : {"_ln_scale", "_ln_bias"}) items.add_floats(name + part, 1, kWidth);
  };
  const auto attention = [&](const std::string& name) {
    for (const char* part : {"q", "k", "v", "o"}) linear(name, part, kWidth, kWidth);
    norm(name + "_Wo");
  };
  for (const std::string stack : {"encoder", "decoder"}) {
    linear(stack + "_l1_ffn", "1", kWidth, kHidden);
    linear(stack + "_l1_ffn", "2", kHidden, kWidth);
    norm(stack + "_l1_ffn_ffn");
    if (!recurrent) matrix(stack + "_Wemb", kTokens, kWidth);
  }
  attention("encoder_l1_self");
  attention("decoder_l1_context");
  const std::string settings = "type: transformer\ndim-emb: 4\ntransformer-heads: 2 # two\ntransformer-dim-ffn: 6\n";
  if (!recurrent) {
    attention("decoder_l1_self");
    return {{"model.ende.bin", items.finish(settings + "enc-depth: 1\ndim-vocabs: [12, '12']\n")},
            {"srcvocab.spm", sentencepiece_file(true)},
            {"trgvocab.spm", sentencepiece_file(false)}};
  }
  matrix("Wemb", kTokens, kWidth);
  matrix("decoder_l1_rnn_W", kWidth, kWidth);
  linear("decoder_l1_rnn", "f", kWidth, kWidth);
  norm("decoder_l1_rnn_ffn");
  items.add_floats("decoder_ff_logit_out_b", 1, kTokens);
  return {{"model.ende.bin",
           items.finish(settings + "transformer-decoder-autoreg: rnn\ndec-cell: ssru\ndim-vocabs:\n  - 12\n")},
          {"vocab.spm", sentencepiece_file(false)},
          {kFirefoxShortlist, shortlist_file()}};
}

const Vocabulary& ascii_vocabulary() {
  static const Vocabulary vocabulary([] {
    std::vector<std::string> pieces = {"<unk>", "▁", "€"};
    for (char sign = '!'; sign <= '~'; ++sign) pieces.emplace_back(1, sign);
    return sentencepiece_file(false, pieces);
  }());
  return vocabulary;
}

Imported import_files(const Files& files) {
  static const std::string numbers = some_floats(4096);
  const Scratch model;
  for (const auto& [name, bytes] : files) {
    if (name == kSafetensorsHeader) {
      model.write("model.safetensors", bytes_of<uint64_t>({bytes.size()}) + bytes + numbers);
    } else {
      model.write(name, bytes);
    }
  }
  return Imported(model.folder, {.name = "micro"});
}

void use_pack(Engine& engine, const Leg& leg) {
  const Message message{"Hello", {.turns = {{leg.to, "he", "ho"}}, .window = 1, .category = "hole"}};
  try {
    finish(engine.translate({{leg}}, {message}, {.beam = 2}));
    score_pairs(engine.model(leg), {{{message, "hel"}}});
  } catch (const PackError&) {   // NOLINT(bugprone-empty-catch): weights may give no number
  } catch (const LimitError&) {  // NOLINT(bugprone-empty-catch): a prompt may be too long
  }
}

}  // namespace sotto::fuzz
