#pragma once

#include "core/import/checkpoint.h"

namespace sotto {

/// Reads the header of a safetensors file. Throws ImportError.
StoredTensors list_safetensors(const std::filesystem::path& path);

}  // namespace sotto
