#include "core/network/graph.h"

#include <fmt/format.h>

#include <string>
#include <utility>

namespace sotto {
namespace {

enum : Slot {  // NOLINT(performance-enum-size): these are slots
  kStream,     ///< The residual stream.
  kNormed,
  kQueries,
  kKeys,
  kValues,
  kHidden,
  kGate,
  kUpdate,  ///< What a sublayer adds to the stream.
  kMemory,  ///< From here on, the source's keys and values for each decoder layer.
};

class Builder {
 public:
  explicit Builder(Pack& pack)
      : pack_(pack), shape_(pack.manifest().architecture), inner_(shape_.heads * shape_.head_size) {}

  Graph build() {
    // A table that the pack leaves out is tied to the one before it.
    const std::string target_table = pack_.has("decoder.embedding") ? "decoder.embedding" : "encoder.embedding";
    graph_.output = table(pack_.has("output") ? "output" : target_table, shape_.target_vocabulary);
    graph_.output_bias = optional_floats("output.bias", shape_.target_vocabulary);
    graph_.attention = {.heads = shape_.heads, .head_size = shape_.head_size, .scale = shape_.attention_scale};
    graph_.slot_count = kMemory + 2 * shape_.decoder_layers;
    graph_.result = kStream;

    encoder();
    graph_.encoder = std::exchange(operations_, {});
    decoder(target_table);
    graph_.decoder = std::move(operations_);
    return std::move(graph_);
  }

 private:
  void encoder() {
    embed(table("encoder.embedding", shape_.source_vocabulary));
    for (size_t layer = 0; layer < shape_.encoder_layers; ++layer) {
      const std::string name = fmt::format("encoder.{}.", layer);
      sublayer(name + "self", [&](const std::string& at, Slot input) {
        attend(at, op::AttendToSource{self_attention(at, input, "encoder")});
      });
      feed_forward(name + "feed_forward");
    }
    if (shape_.pre_norm) normalize("encoder.norm", kStream);

    op::Project memory{.input = kStream};
    for (size_t layer = 0; layer < shape_.decoder_layers; ++layer) {
      const std::string name = fmt::format("decoder.{}.cross", layer);
      memory.maps.push_back(map(name + ".key", inner_, shape_.width, kMemory + 2 * layer));
      memory.maps.push_back(map(name + ".value", inner_, shape_.width, kMemory + 2 * layer + 1));
    }
    emit(memory);
  }

  void decoder(const std::string& embedding) {
    embed(table(embedding, shape_.target_vocabulary));
    for (size_t layer = 0; layer < shape_.decoder_layers; ++layer) {
      const std::string name = fmt::format("decoder.{}.", layer);
      sublayer(name + "self", [&](const std::string& at, Slot input) {
        if (shape_.recurrent) return ssru(at, input);
        attend(at, op::AttendToPrefix{self_attention(at, input, "decoder"), reserve_state(2 * padded(inner_))});
      });
      sublayer(name + "cross", [&](const std::string& at, Slot input) {
        emit(op::Project{input, {map(at + ".query", inner_, shape_.width, kQueries)}});
        attend(at, op::AttendToSource{{kQueries, kMemory + 2 * layer, kMemory + 2 * layer + 1, {}, kHidden}});
      });
      feed_forward(name + "feed_forward");
    }
    if (shape_.pre_norm) normalize("decoder.norm", kStream);
  }

  /// `body` reads the slot that it is given, and writes kUpdate.
  void sublayer(const std::string& name, auto body) {
    if (shape_.pre_norm) normalize(name + ".norm", kNormed);
    body(name, shape_.pre_norm ? kNormed : kStream);
    emit(op::Add{kUpdate, kStream});
    if (!shape_.pre_norm) normalize(name + ".norm", kStream);
  }

  op::Attention self_attention(const std::string& name, Slot input, const std::string& stack) {
    emit(op::Project{
        input,
        {map(name + ".query", inner_, shape_.width, kQueries), map(name + ".key", inner_, shape_.width, kKeys),
         map(name + ".value", inner_, shape_.width, kValues)}});
    const size_t reach = shape_.relative_reach;
    const auto bias =
        reach ? pack_.floats(stack + ".relative_bias", 2 * reach + 1, shape_.heads) : std::span<const float>();
    return {kQueries, kKeys, kValues, bias, kHidden};
  }

  void attend(const std::string& name, Operation attention) {
    emit(std::move(attention));
    emit(op::Project{kHidden, {map(name + ".out", shape_.width, inner_, kUpdate)}});
  }

  void ssru(const std::string& name, Slot input) {
    emit(op::Project{input,
                     {map(name + ".input", shape_.width, shape_.width, kUpdate),
                      map(name + ".forget", shape_.width, shape_.width, kGate)}});
    emit(op::Recur{kGate, kUpdate, reserve_state(padded(shape_.width))});
    emit(op::Activate{Activation::kRelu, kUpdate});
  }

  void feed_forward(const std::string& name) {
    sublayer(name, [&](const std::string& at, Slot input) {
      op::Project up{input, {map(at + ".up", shape_.feed_forward, shape_.width, kHidden)}};
      if (shape_.gated) up.maps.push_back(map(at + ".gate", shape_.feed_forward, shape_.width, kGate));
      emit(up);
      emit(op::Activate{shape_.activation, kHidden});
      if (shape_.gated) emit(op::Multiply{kGate, kHidden});
      emit(op::Project{kHidden, {map(at + ".down", shape_.width, shape_.feed_forward, kUpdate)}});
      graph_.matrices.back().sparse_input = shape_.sparse;
    });
  }

  void embed(const Weights& rows) { emit(op::Embed{rows, shape_.embedding_scale, shape_.sinusoid_steps, kStream}); }

  void normalize(const std::string& name, Slot out) {
    const NormWeights weights{.gain = pack_.floats(name, 1, shape_.width),
                              .bias = optional_floats(name + ".bias", shape_.width),
                              .epsilon = shape_.norm_epsilon};
    emit(op::Normalize{kStream, weights, out});
  }

  op::Project::Map map(const std::string& name, size_t outputs, size_t inputs, Slot out) {
    graph_.matrices.push_back({pack_.weights(name, outputs, inputs)});
    return {graph_.matrices.size() - 1, optional_floats(name + ".bias", outputs), out};
  }

  Weights table(const std::string& name, size_t tokens) { return pack_.weights(name, tokens, shape_.width); }

  std::span<const float> optional_floats(const std::string& name, size_t count) {
    return pack_.has(name) ? pack_.floats(name, 1, count) : std::span<const float>();
  }

  size_t reserve_state(size_t floats) { return std::exchange(graph_.state_size, graph_.state_size + floats); }
  void emit(Operation operation) { operations_.push_back(std::move(operation)); }

  Pack& pack_;
  const Architecture& shape_;
  size_t inner_;  ///< The width of all heads together.
  Graph graph_;
  std::vector<Operation> operations_;
};

}  // namespace

Graph build_graph(Pack& pack) { return Builder(pack).build(); }

}  // namespace sotto
