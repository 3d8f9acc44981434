#pragma once

#include "core/import/checkpoint.h"

namespace sotto {

/// Lists the tensors of a `state_dict` that `torch.save` wrote, as a zip archive or in its form from before
/// PyTorch 1.6. Throws ImportError.
StoredTensors list_torch_file(const std::filesystem::path& path);

}  // namespace sotto
