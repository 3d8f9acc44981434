// web/src/gpu/recording.ts has the types of what is passed here. Views of the memory last only until the next wait.
#include "wasm/gpu.h"

#include <emscripten/bind.h>
#include <emscripten/emscripten.h>

#include <utility>

#include "core/network/accelerator.h"

// The host makes this the one import that suspends. The promise never rejects.
// clang-format off
EM_JS(emscripten::EM_VAL, await_gpu, (emscripten::EM_VAL promise), { return Emval.toValue(promise).then(Emval.toHandle); })
// clang-format on

namespace sotto {
namespace {

using emscripten::val;

/// The bytes of `values`. One type of view keeps the module small.
template <class T>
val view(std::span<T> values) {
  return val(emscripten::typed_memory_view(values.size_bytes(), reinterpret_cast<const uint8_t*>(values.data())));
}

val wait(const val& promise) {
  // Calls that arrive meanwhile stay on the processor.
  Accelerator* const accelerator = std::exchange(Accelerator::current, nullptr);
  val result = val::take_ownership(await_gpu(promise.as_handle()));
  Accelerator::current = accelerator;
  return result;
}

/// Tells a `Recorder` each operation of a graph.
struct Recording {
  void operator()(const op::Embed& op) const { call("embed", op.table.columns, op.out); }
  void operator()(const op::Activate& op) const { call("activate", static_cast<size_t>(op.activation), op.values); }
  void operator()(const op::Add& op) const { call("add", op.other, op.values); }
  void operator()(const op::Multiply& op) const { call("multiply", op.other, op.values); }
  void operator()(const op::Recur& op) const { call("recur", op.forget, op.values); }
  void operator()(const op::AttendToSource& op) const { attend("attendToSource", op); }
  void operator()(const op::AttendToPrefix& op) const { attend("attendToPrefix", op); }
  void operator()(const op::Normalize& op) const {
    call("normalize", op.input, view(op.weights.gain), view(op.weights.bias), op.weights.epsilon, op.out);
  }
  void operator()(const op::Project& op) const {
    for (const auto& [matrix, bias, out] : op.maps) {
      Weights weights = network.graph.matrices[matrix].weights;
      Buffer<int8_t> rows(weights.values.size());
      weights.values = {rows.data(), weights.values.size()};
      std::visit([&](const auto& prepared) { prepared.restore(weights.values); }, network.matrices[matrix]);
      project(op.input, weights, bias, out);
    }
  }

  void project(Slot input, const Weights& weights, std::span<const float> bias, Slot out) const {
    call("project", input, weights.rows, weights.columns, view(weights.values), view(weights.scales), view(bias), out);
  }
  void attend(const char* name, const op::Attention& op) const {
    call(name, op.queries, op.keys, op.values, view(op.relative_bias), op.out);
  }
  template <class... Arguments>
  void call(const char* name, Arguments... arguments) const {
    recorder.call<void>(name, arguments...);
  }

  const CpuNetwork& network;
  val recorder;
};

/// An object of the host's that holds memory on the GPU.
struct Held {
  explicit Held(val held) : object(std::move(held)) {}
  Held(const Held&) = delete;
  ~Held() { object.call<void>("release"); }
  val object;
};

struct GpuBatch final : Accelerator::Batch, Held {
  using Held::Held;

  bool encode(std::span<const Accelerator::Row> rows, const Rows& embedded,
              std::span<const Tokens> shortlists) override {
    for (const Tokens& tokens : shortlists) object.call<void>("addShortlist", view(std::span(tokens)));
    return !wait(object.call<val>("encode", view(rows), view(embedded.all()))).isUndefined();
  }

  bool step(std::span<const Accelerator::Row> rows, const Rows& embedded, std::span<const Token> asked,
            const StepOptions& options, std::span<Choice> answers) override {
    const val bytes =
        wait(object.call<val>("step", view(rows), view(embedded.all()), view(asked), options.best, options.exact));
    if (!bytes.isUndefined()) view(answers).call<void>("set", bytes);
    return !bytes.isUndefined();
  }
};

struct GpuCopy final : Accelerator::Copy, Held {
  using Held::Held;
  std::unique_ptr<Accelerator::Batch> start() override { return std::make_unique<GpuBatch>(object.call<val>("start")); }
};

struct Gpu final : Accelerator {
  std::unique_ptr<Copy> copy(const CpuNetwork& network) override {
    const Graph& graph = network.graph;
    const auto record = [&](std::span<const Operation> operations) {
      const Recording recording{network, host.call<val>("record")};
      for (const Operation& operation : operations) std::visit(recording, operation);
      return recording;
    };
    const Recording encoder = record(graph.encoder);
    const Recording decoder = record(graph.decoder);
    decoder.project(graph.result, graph.output, graph.output_bias, graph.result);
    const auto& [heads, head_size, scale] = graph.attention;
    return std::make_unique<GpuCopy>(
        host.call<val>("copy", encoder.recorder, decoder.recorder, heads, head_size, scale));
  }

  val host;
};

std::function<val()> deferred;

}  // namespace

void defer(std::function<val()> work) { deferred = std::move(work); }

/// Runs the deferred work on `Module.deferred.gpu`, and leaves what it returns in `Module.deferred.result`.
extern "C" EMSCRIPTEN_KEEPALIVE void run_deferred() {
  struct Scope {
    Scope() { Accelerator::current = &gpu; }
    ~Scope() { Accelerator::current = nullptr; }
    Gpu gpu;
  } scope;
  val call = val::module_property("deferred");
  scope.gpu.host = call["gpu"];
  call.set("result", std::exchange(deferred, nullptr)());
}

}  // namespace sotto
