#include "core/pack/manifest.h"

#include <fmt/format.h>

#include <array>

#include "core/pack/fields.h"

namespace sotto {
namespace {

using PackFields = Fields<PackError>;

constexpr size_t kMaxShardBytes = size_t{16} << 20;
constexpr size_t kMaxTurnTokens = 128;
constexpr size_t kMaxVocabulary = 1 << 19;
constexpr std::array<std::string_view, 3> kActivations = {"relu", "gelu", "swish"};
constexpr std::array<std::string_view, 5> kTensorTypes = {"int8", "float32", "uint32", "uint16", "bytes"};

/// The one list of an architecture's numbers and flags, with their bounds, for both reading and writing.
void visit(auto& a, auto number, auto flag) {
  number("width", a.width, 2, 4096);
  number("heads", a.heads, 1, 64);
  number("head_size", a.head_size, 1, 256);
  number("feed_forward", a.feed_forward, 1, 16384);
  number("encoder_layers", a.encoder_layers, 1, 48);
  number("decoder_layers", a.decoder_layers, 1, 48);
  number("source_vocabulary", a.source_vocabulary, 2, kMaxVocabulary);
  number("target_vocabulary", a.target_vocabulary, 2, kMaxVocabulary);
  flag("gated", a.gated);
  flag("sparse", a.sparse);
  flag("pre_norm", a.pre_norm);
  flag("recurrent", a.recurrent);
  number("norm_epsilon", a.norm_epsilon, 0, 1);
  number("embedding_scale", a.embedding_scale, 0, 1024);
  number("attention_scale", a.attention_scale, 0, 1024);
  number("relative_reach", a.relative_reach, 0, 4096);
  number("sinusoid_steps", a.sinusoid_steps, 0, 4096);
  number("shortlist_first", a.shortlist_first, 0, a.target_vocabulary);
  number("length_factor", a.length_factor, 1, 4);
  number("start_token", a.start_token, kNoToken, a.target_vocabulary - 1);
  number("end_token", a.end_token, 0, std::min(a.source_vocabulary, a.target_vocabulary) - 1);
  number("banned_token", a.banned_token, kNoToken, a.target_vocabulary - 1);
}

Architecture read_architecture(const PackFields& fields) {
  Architecture architecture;
  visit(
      architecture,
      [&]<class T>(const char* key, T& value, auto low, auto high) {
        value = fields.number(key, static_cast<T>(low), static_cast<T>(high));
      },
      [&](const char* key, bool& value) { value = fields.flag(key); });
  architecture.activation = static_cast<Activation>(fields.choice("activation", kActivations));
  return architecture;
}

Json write_architecture(const Architecture& architecture) {
  Json json = {{"activation", kActivations[static_cast<size_t>(architecture.activation)]}};
  const auto write = [&](const char* key, auto value, auto... /*bounds*/) { json[key] = value; };
  visit(architecture, write, write);
  return json;
}

}  // namespace

uint64_t Tensor::bytes() const {
  const uint64_t stride = padded(columns);
  switch (type) {
    case TensorType::kInt8:
      return padded(rows) * (stride + sizeof(float));
    case TensorType::kFloat32:
    case TensorType::kUint32:
      return rows * stride * 4;
    case TensorType::kUint16:
      return rows * stride * 2;
    case TensorType::kBytes:
      break;
  }
  return rows * stride;
}

void check_format(const PackFields& file) {
  if (file.number("format", 1, INT32_MAX) > kPackFormat) {
    file.fail("format", fmt::format("{}: the file has a newer format version, so upgrade Sotto", kPackFormat));
  }
}

std::string read_file_name(const PackFields& fields, const std::string& key) {
  std::string name = fields.text(key);
  const auto plain = [](unsigned char c) { return std::isalnum(c) || c == '-' || c == '_' || c == '.'; };
  if (name.empty() || name.size() > 128 || name.starts_with('.') || !std::ranges::all_of(name, plain)) {
    fields.fail(key, "a name made of letters, digits, '-', '_' and '.'");
  }
  return name;
}

std::vector<Direction> read_directions(const PackFields& pack) {
  std::vector<Direction> directions;
  for (const PackFields& item : pack.objects("directions")) {
    directions.push_back({
        .from = item.text("from"),
        .to = item.text("to"),
        .prompt = item.has("prompt") ? item.text("prompt") : "",
        .prompt_token = item.has("prompt_token") ? item.number<Token>("prompt_token", 0, kMaxVocabulary) : kNoToken,
        .fallback = item.flag("fallback"),
    });
  }
  return directions;
}

ContextTokens read_context(const PackFields& pack, const Architecture& architecture) {
  ContextTokens context;
  if (!pack.has("context")) return context;
  const PackFields fields = pack.object("context");
  const auto last = static_cast<Token>(architecture.source_vocabulary - 1);
  for (const auto& [name, field] : ContextTokens::kMarkers) {
    if (fields.has(name)) context.*field = fields.number<Token>(name, 0, last);
  }
  if (context.turn != kNoToken) context.turn_tokens = fields.number<size_t>("turn_tokens", 1, kMaxTurnTokens);
  return context;
}

Manifest Manifest::parse(std::string_view json, std::string_view file) {
  const Json document = PackFields::parse(json, file);
  const PackFields fields(document, std::string(file));
  check_format(fields);
  Manifest manifest{.name = read_file_name(fields, "name"),
                    .licence = fields.text("licence"),
                    .credit = fields.text("credit"),
                    .directions = read_directions(fields),
                    .architecture = read_architecture(fields.object("architecture"))};
  manifest.context = read_context(fields, manifest.architecture);
  for (const Direction& direction : manifest.directions) {
    if (std::cmp_greater_equal(direction.prompt_token, manifest.architecture.source_vocabulary)) {
      throw PackError(fmt::format("{}: prompt token {} is not in the vocabulary", file, direction.prompt_token));
    }
  }

  uint64_t tensor_bytes = 0;
  for (const PackFields& item : fields.objects("tensors")) {
    manifest.tensors.push_back({.name = item.text("name"),
                                .type = static_cast<TensorType>(item.choice("type", kTensorTypes)),
                                .rows = item.number<size_t>("rows", 1, kMaxVocabulary),
                                .columns = item.number<size_t>("columns", 1, kMaxPackBytes)});
    tensor_bytes += manifest.tensors.back().bytes();
    if (tensor_bytes > kMaxPackBytes) {
      throw PackError(fmt::format("{}: tensor '{}' takes the pack's size past the limit of {} bytes", file,
                                  manifest.tensors.back().name, kMaxPackBytes));
    }
  }
  uint64_t shard_bytes = 0;
  for (const PackFields& item : fields.objects("shards")) {
    manifest.shards.push_back({.file = read_file_name(item, "file"),
                               .bytes = item.number<size_t>("bytes", 1, kMaxShardBytes),
                               .sha256 = item.text("sha256")});
    shard_bytes += manifest.shards.back().bytes;
  }
  if (shard_bytes != tensor_bytes) {
    throw PackError(
        fmt::format("{}: the shards' size is {} bytes, but the tensors need {}", file, shard_bytes, tensor_bytes));
  }
  return manifest;
}

std::string Manifest::to_json() const {
  Json json = {{"format", kPackFormat}, {"name", name}, {"licence", licence}, {"credit", credit}};
  json["architecture"] = write_architecture(architecture);
  for (const auto& [marker, field] : ContextTokens::kMarkers) {
    if (context.*field != kNoToken) json["context"][marker] = context.*field;
  }
  if (context.turn != kNoToken) json["context"]["turn_tokens"] = context.turn_tokens;
  json["directions"] = json["tensors"] = json["shards"] = Json::array();
  for (const Direction& direction : directions) {
    Json& item = json["directions"].emplace_back(Json{{"from", direction.from}, {"to", direction.to}});
    if (!direction.prompt.empty()) item["prompt"] = direction.prompt;
    if (direction.prompt_token != kNoToken) item["prompt_token"] = direction.prompt_token;
    if (direction.fallback) item["fallback"] = true;
  }
  for (const Tensor& tensor : tensors) {
    json["tensors"].push_back({{"name", tensor.name},
                               {"type", kTensorTypes[static_cast<size_t>(tensor.type)]},
                               {"rows", tensor.rows},
                               {"columns", tensor.columns}});
  }
  for (const Shard& shard : shards) {
    json["shards"].push_back({{"file", shard.file}, {"bytes", shard.bytes}, {"sha256", shard.sha256}});
  }
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

size_t Manifest::bytes() const {
  size_t total = 0;
  for (const Shard& shard : shards) total += shard.bytes;
  return total;
}

}  // namespace sotto
