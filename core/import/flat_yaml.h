// The little YAML that model cards and Marian's settings need: top-level keys with a value or a list of values.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace sotto {

using FlatYaml = std::map<std::string, std::vector<std::string>>;

/// Reads up to the end of the first document. Nested mappings are passed over.
FlatYaml read_flat_yaml(std::string_view text);

}  // namespace sotto
