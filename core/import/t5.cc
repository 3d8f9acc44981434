// T5 and Flan-T5, as `transformers` saves them.
#include <fmt/format.h>

#include <cmath>

#include "core/import/families.h"
#include "core/import/tables.h"
#include "core/import/tokenizer_json.h"
#include "core/text/language_tag.h"

namespace sotto {
namespace {

/// The languages that T5's vocabulary can write, as its prompts name them.
const std::map<std::string, std::string> kLanguageNames = {
    {"en", "English"}, {"de", "German"}, {"fr", "French"}, {"ro", "Romanian"}};

Architecture t5_architecture(const ConfigFields& config) {
  // Absent fields have the defaults of `T5Config`.
  const std::string projection = config.has("feed_forward_proj") ? config.text("feed_forward_proj") : "relu";
  const size_t layers = config.size("num_layers");
  return {
      .width = config.size("d_model"),
      .heads = config.size("num_heads"),
      .head_size = config.size("d_kv"),
      .feed_forward = config.size("d_ff"),
      .encoder_layers = layers,
      .decoder_layers = config.size("num_decoder_layers", layers),
      .source_vocabulary = config.size("vocab_size"),
      .target_vocabulary = config.size("vocab_size"),
      .activation = activation_named(projection.substr(projection.find('-') + 1), "config.json"),
      .gated = projection.starts_with("gated-"),
      .sparse = projection == "relu",
      .pre_norm = true,
      .norm_epsilon = config.has("layer_norm_epsilon") ? config.number("layer_norm_epsilon", 0.0f, 1.0f) : 1e-6f,
      .relative_reach = config.size("relative_attention_max_distance", 128),
      .length_factor = 3,
      .start_token = static_cast<Token>(config.size("decoder_start_token_id", 0)),
      .end_token = static_cast<Token>(config.size("eos_token_id", 1)),
  };
}

Direction prompted(const std::string& from, const std::string& to, bool fallback) {
  const auto name = [](const std::string& tag) {
    const auto found = kLanguageNames.find(LanguageTag::parse(tag).language);
    if (found != kLanguageNames.end()) return found->second;
    throw ImportError(fmt::format("T5 has no prompt for '{}': add one to task_specific_params in config.json", tag));
  };
  return {.from = from,
          .to = to,
          .prompt = fmt::format("translate {} to {}: ", name(from), name(to)),
          .fallback = fallback};
}

std::vector<Direction> read_directions(const ImportJob& job, const ConfigFields& config, bool gated) {
  constexpr std::string_view kTask = "translation_";
  std::vector<Direction> directions;
  if (config.has("task_specific_params")) {
    const ConfigFields tasks = config.object("task_specific_params");
    for (const auto& task : tasks.json().items()) {
      const size_t to = task.key().find("_to_");
      if (!task.key().starts_with(kTask) || to == std::string::npos || to < kTask.size()) continue;
      directions.push_back({.from = task.key().substr(kTask.size(), to - kTask.size()),
                            .to = task.key().substr(to + 4),
                            .prompt = tasks.object(task.key()).text("prefix")});
    }
  }
  const auto find = [&](const std::string& from, const std::string& to) {
    return std::ranges::find_if(directions, [&](const Direction& d) { return d.from == from && d.to == to; });
  };
  const auto& [from, to] = std::tie(job.options.from, job.options.to);
  if (!from.empty()) return {find(from, to) != directions.end() ? *find(from, to) : prompted(from, to, false)};
  if (!gated) return directions;

  // Flan-T5 only inherited its list of tasks. It follows the prompt both ways, but worse than a model made for it.
  for (Direction& direction : directions) direction.fallback = true;
  for (const auto& [code, name] : kLanguageNames) {
    if (code == "en") continue;
    if (find("en", code) == directions.end()) directions.push_back(prompted("en", code, true));
    if (find(code, "en") == directions.end()) directions.push_back(prompted(code, "en", true));
  }
  return directions;
}

/// T5 keeps one bias for each bucket of distances: single ones near the query, then logarithmically wider ones.
size_t bucket_of(ptrdiff_t distance, size_t buckets, size_t reach, bool both_ways) {
  const size_t side = both_ways ? buckets / 2 : buckets;
  const size_t first = both_ways && distance > 0 ? side : 0;
  const size_t length = both_ways ? std::abs(distance) : std::max<ptrdiff_t>(-distance, 0);
  const size_t near = side / 2;
  if (length < near) return first + length;
  const auto log_over_near = [&](size_t value) {
    return std::log(static_cast<double>(value) / static_cast<double>(near));
  };
  const double far = log_over_near(length) / log_over_near(reach) * static_cast<double>(side - near);
  return first + std::min(near + static_cast<size_t>(far + 1e-9), side - 1);
}

class T5Converter {
 public:
  T5Converter(const ConfigFields& config, const Architecture& shape, Checkpoint& checkpoint, PackWriter& pack)
      : config_(config), shape_(shape), checkpoint_(checkpoint), pack_(pack) {}

  /// `output_scale` is folded into the last norm.
  void stack(const std::string& stack, size_t layers, float output_scale) {
    relative_bias(stack);
    for (size_t layer = 0; layer < layers; ++layer) {
      const std::string to = fmt::format("{}.{}.", stack, layer);
      size_t sublayer = 0;
      const auto next = [&](const std::string& module, const std::string& name) {
        const std::string from = fmt::format("{}.block.{}.layer.{}.", stack, layer, sublayer++);
        norm(from + "layer_norm", to + name + ".norm", 1);
        return from + module;
      };
      attention(next("SelfAttention", "self"), to + "self");
      if (stack == "decoder") attention(next("EncDecAttention", "cross"), to + "cross");
      feed_forward(next("DenseReluDense", "feed_forward"), to + "feed_forward");
    }
    norm(stack + ".final_layer_norm", stack + ".norm", output_scale);
  }

 private:
  void relative_bias(const std::string& stack) {
    const size_t buckets = config_.size("relative_attention_num_buckets", 32);
    if (buckets < 4 || buckets / 2 >= shape_.relative_reach) {
      throw ImportError("config.json: the relative attention's buckets do not fit its maximum distance");
    }
    const std::vector<float> by_bucket = checkpoint_.read(
        stack + ".block.0.layer.0.SelfAttention.relative_attention_bias.weight", buckets, shape_.heads);
    std::vector<float> by_distance;
    const auto reach = static_cast<ptrdiff_t>(shape_.relative_reach);
    for (ptrdiff_t distance = -reach; distance <= reach; ++distance) {
      const size_t bucket = bucket_of(distance, buckets, reach, stack == "encoder");
      std::copy_n(&by_bucket[bucket * shape_.heads], shape_.heads, std::back_inserter(by_distance));
    }
    pack_.add_floats(stack + ".relative_bias", by_distance, 2 * reach + 1);
  }

  void attention(const std::string& from, const std::string& to) {
    const size_t inner = shape_.heads * shape_.head_size;
    matrix(from + ".q", to + ".query", inner, shape_.width);
    matrix(from + ".k", to + ".key", inner, shape_.width);
    matrix(from + ".v", to + ".value", inner, shape_.width);
    matrix(from + ".o", to + ".out", shape_.width, inner);
  }

  void feed_forward(const std::string& from, const std::string& to) {
    matrix(from + (shape_.gated ? ".wi_0" : ".wi"), to + ".up", shape_.feed_forward, shape_.width);
    if (shape_.gated) matrix(from + ".wi_1", to + ".gate", shape_.feed_forward, shape_.width);
    matrix(from + ".wo", to + ".down", shape_.width, shape_.feed_forward);
  }

  void matrix(const std::string& from, const std::string& to, size_t rows, size_t columns) {
    pack_.add_weights(to, checkpoint_.read(from + ".weight", rows, columns), columns);
  }

  void norm(const std::string& from, const std::string& to, float scale) {
    std::vector<float> gain = checkpoint_.read(from + ".weight", 1, shape_.width);
    for (float& value : gain) value *= scale;
    pack_.add_floats(to, gain);
  }

  const ConfigFields& config_;
  const Architecture& shape_;
  Checkpoint& checkpoint_;
  PackWriter& pack_;
};

std::string read_vocabulary(const std::filesystem::path& folder, size_t rows) {
  if (!std::filesystem::exists(folder / "spiece.model") && std::filesystem::exists(folder / "tokenizer.json")) {
    return checked_vocabulary(sentencepiece_from_tokenizer_json(folder / "tokenizer.json"), "tokenizer.json", rows);
  }
  return checked_vocabulary(read_small_file(folder / "spiece.model"), "spiece.model", rows);
}

}  // namespace

Manifest import_t5(const ImportJob& job, const ConfigFields& config) {
  const Architecture shape = t5_architecture(config);
  PackWriter pack = job.start(shape, read_directions(job, config, shape.gated));
  pack.add_bytes("encoder.vocabulary", read_vocabulary(job.folder, shape.source_vocabulary));
  Checkpoint checkpoint(job.folder, job.host.progress);
  // `transformers` 5 saves Flan-T5 as tied, with an output layer that differs, so the weights have the last word.
  copy_tables(checkpoint, "", /*tied_output=*/false, shape, pack);

  const bool scaled = config.flag("scale_decoder_outputs", config.flag("tie_word_embeddings", true));
  T5Converter converter(config, shape, checkpoint, pack);
  converter.stack("encoder", shape.encoder_layers, 1);
  converter.stack("decoder", shape.decoder_layers, scaled ? 1 / std::sqrt(static_cast<float>(shape.width)) : 1);
  return pack.finish();
}

}  // namespace sotto
