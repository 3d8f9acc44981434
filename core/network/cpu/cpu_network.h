// The executor that runs a pack on the processor.
#pragma once

#include <memory>
#include <vector>

#include "core/network/cpu/interpreter.h"
#include "core/network/cpu/output_layer.h"
#include "core/network/network.h"
#include "core/pack/pack.h"

namespace sotto {

struct CpuNetwork final : Network {
  /// Rearranges the pack's matrices where they lie, so a pack serves one such network, which it must outlive.
  /// Throws PackError.
  explicit CpuNetwork(Pack& pack);

  std::unique_ptr<Decoder> encode(std::span<const Tokens> sources) const override;

  Graph graph;
  OutputLayer output;
  Token start_token;
  std::vector<PreparedMatrix> matrices;
  mutable Sinusoids sinusoids;
};

}  // namespace sotto
