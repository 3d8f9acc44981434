// The executor that runs a pack on the processor.
#pragma once

#include <memory>

#include "core/network/network.h"
#include "core/pack/pack.h"

namespace sotto {

/// Rearranges the pack's matrices where they lie, so a pack serves one such network, which it must outlive.
/// Throws PackError.
std::unique_ptr<Network> make_cpu_network(Pack& pack);

}  // namespace sotto
