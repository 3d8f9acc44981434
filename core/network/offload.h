// The network that models use. It runs on the processor, or on the current accelerator.
//
// If the accelerator fails, the decoder repeats its steps on the processor and carries on, so search never learns of
// it.
#pragma once

#include <memory>

#include "core/network/network.h"
#include "core/pack/pack.h"

namespace sotto {

/// A pack serves one network, which it must outlive. Throws PackError.
std::unique_ptr<Network> make_network(Pack& pack);

}  // namespace sotto
