// Another device that can run a network's graph. In browsers it is the GPU, and wasm/gpu.cc is the way there.
//
// Any call may fail, since devices are lost and allocations refused. The work then goes on on the processor.
#pragma once

#include <memory>
#include <span>

#include "core/network/cpu/cpu_network.h"

namespace sotto {

class Accelerator {
 public:
  /// One token of a source, or one new node.
  struct Row {
    Node parent = kNoNode;
    int32_t position = 0;
    int32_t source = 0;
    int32_t asked = 0;  ///< How many of the step's asked tokens are this row's.
  };

  /// The state of decoding some sources.
  class Batch {
   public:
    virtual ~Batch() = default;

    /// `embedded` is the result of the graph's first operation, which only looks rows up. `shortlists` has one for each
    /// source, or none.
    virtual bool encode(std::span<const Row> rows, const Rows& embedded, std::span<const Tokens> shortlists) = 0;

    /// Fills `answers` with, for each row, its best tokens and then its asked ones. kNoToken stands for a best token
    /// that the vocabulary or the shortlist is too small to give.
    virtual bool step(std::span<const Row> rows, const Rows& embedded, std::span<const Token> asked,
                      const StepOptions& options, std::span<Choice> answers) = 0;
  };

  /// A network's weights on the device.
  class Copy {
   public:
    virtual ~Copy() = default;
    virtual std::unique_ptr<Batch> start() = 0;
  };

  virtual ~Accelerator() = default;
  virtual std::unique_ptr<Copy> copy(const CpuNetwork& network) = 0;

  /// While it is set, `Network::encode` starts its work there. A network keeps the copy that it first made.
  static inline Accelerator* current = nullptr;
};

}  // namespace sotto
