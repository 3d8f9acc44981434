// What the front matter of a Hugging Face README says of a model.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace sotto {

struct ModelCard {
  std::string licence;
  std::vector<std::string> languages;
};

/// Empty if there is no such file, or it has no front matter.
ModelCard read_model_card(const std::filesystem::path& readme);

}  // namespace sotto
