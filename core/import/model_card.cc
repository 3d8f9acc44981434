#include "core/import/model_card.h"

#include "core/import/file.h"
#include "core/import/flat_yaml.h"

namespace sotto {

ModelCard read_model_card(const std::filesystem::path& readme) {
  if (!std::filesystem::exists(readme)) return {};
  const std::string text = read_small_file(readme);
  if (text.substr(0, 8).find("---") == std::string::npos) return {};
  FlatYaml yaml = read_flat_yaml(text);
  return {.licence = yaml["license"].empty() ? "" : yaml["license"][0], .languages = yaml["language"]};
}

}  // namespace sotto
