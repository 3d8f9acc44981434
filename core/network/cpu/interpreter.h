// Runs a graph's operations with the kernels.
#pragma once

#include <span>
#include <variant>
#include <vector>

#include "core/kernels/matmul.h"
#include "core/kernels/sparse.h"
#include "core/network/graph.h"

namespace sotto {

/// One of the graph's matrices, laid out for its kernel.
using PreparedMatrix = std::variant<Panels, Columns>;

/// What the operations need to know of one row.
struct RowContext {
  Token token = kNoToken;
  size_t position = 0;
  size_t source_begin = 0;  ///< The encoder's rows for this row's source.
  size_t source_end = 0;
  std::vector<float*> states;  ///< In the decoder: the state of each node of the prefix, ending with the row's own.
};

/// Sinusoidal positions, each computed when it is first needed.
class Sinusoids {
 public:
  std::span<const float> at(size_t position, size_t width, size_t steps);

 private:
  std::vector<std::vector<float>> rows_;
};

class Interpreter {
 public:
  /// The arguments must outlive this.
  Interpreter(const Graph& graph, std::span<const PreparedMatrix> matrices, Sinusoids& sinusoids)
      : graph_(graph), matrices_(matrices), sinusoids_(sinusoids), slots_(graph.slot_count) {}

  void run(std::span<const Operation> operations, std::span<const RowContext> rows);

  const Rows& slot(Slot index) const { return slots_[index]; }

 private:
  void apply(const op::Embed& op);
  void apply(const op::Normalize& op) { normalize(slots_[op.input], op.weights, slots_[op.out]); }
  void apply(const op::Project& op);
  void apply(const op::Activate& op) { activate(op.activation, slots_[op.values].all()); }
  void apply(const op::Add& op) { add(slots_[op.other].all(), slots_[op.values].all()); }
  void apply(const op::Multiply& op) { multiply(slots_[op.other].all(), slots_[op.values].all()); }
  void apply(const op::AttendToSource& op);
  void apply(const op::AttendToPrefix& op);
  void apply(const op::Recur& op);

  /// `remember(r)` fills `memory_` with what row r attends to.
  void attend_rows(const op::Attention& op, auto remember);

  const Graph& graph_;
  std::span<const PreparedMatrix> matrices_;
  Sinusoids& sinusoids_;
  std::vector<Rows> slots_;
  std::span<const RowContext> rows_;
  QuantizedRows quantized_;
  AttentionMemory memory_;
  Rows scores_;
};

}  // namespace sotto
