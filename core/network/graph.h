// The forward pass as data: a list of operations on numbered slots, each holding one row of floats for each token.
// Executors run the list and know no architecture. graph.cc is the only place that does.
#pragma once

#include <span>
#include <variant>
#include <vector>

#include "core/kernels/attention.h"
#include "core/kernels/elementwise.h"
#include "core/pack/pack.h"

namespace sotto {

using Slot = size_t;

namespace op {

/// out = scale * the token's row of `table`, plus its position. kNoToken has a row of zeros.
struct Embed {
  Weights table;
  float scale;
  size_t sinusoid_steps;  ///< 0 adds no position.
  Slot out;
};

struct Normalize {
  Slot input;
  NormWeights weights;
  Slot out;
};

/// Linear maps of one input.
struct Project {
  struct Map {
    size_t matrix;                ///< Index in `Graph::matrices`.
    std::span<const float> bias;  ///< Empty for none.
    Slot out;
  };
  Slot input;
  std::vector<Map> maps;
};

struct Activate {
  Activation activation;
  Slot values;
};

struct Add {
  Slot other;
  Slot values;
};

struct Multiply {
  Slot other;
  Slot values;
};

struct Attention {
  Slot queries;
  Slot keys;
  Slot values;
  std::span<const float> relative_bias;  ///< Empty for none.
  Slot out;
};

/// Each row attends to all tokens of its source. The keys and values have one row for each source token.
struct AttendToSource : Attention {};

/// Each row keeps its key and value in its node's state, and attends to its own prefix.
struct AttendToPrefix : Attention {
  size_t state;  ///< Offset in a node's state, in floats.
};

/// Each row advances its parent's recurrent state, keeps the result in its node, and writes it over `values`.
struct Recur {
  Slot forget;
  Slot values;
  size_t state;
};

}  // namespace op

using Operation = std::variant<op::Embed, op::Normalize, op::Project, op::Activate, op::Add, op::Multiply,
                               op::AttendToSource, op::AttendToPrefix, op::Recur>;

/// Holds views into a pack, which must outlive it.
struct Graph {
  std::vector<Operation> encoder;  ///< Leaves in slots what the decoder's attention reads.
  std::vector<Operation> decoder;  ///< Leaves the output layer's input in `result`.
  struct Matrix {
    Weights weights;
    bool sparse_input = false;  ///< Its input is nearly all zeros.
  };
  std::vector<Matrix> matrices;
  AttentionShape attention;
  size_t slot_count = 0;
  size_t state_size = 0;  ///< Floats that each decoded node keeps.
  Slot result = 0;
  Weights output;
  std::span<const float> output_bias;  ///< Empty for none.
};

/// Throws PackError if the pack's tensors do not fit its architecture.
Graph build_graph(Pack& pack);

}  // namespace sotto
