// The directory of a zip archive whose members are not compressed, which is how PyTorch writes them.
#pragma once

#include <map>
#include <string>

#include "core/import/file.h"

namespace sotto {

/// The offset of each member's data, by name. Throws ImportError.
std::map<std::string, uint64_t> list_zip(File& file);

}  // namespace sotto
