#include "core/import/flat_yaml.h"

#include <ranges>

namespace sotto {
namespace {

std::string_view strip(std::string_view text, std::string_view characters) {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
  return text.substr(0, text.find_last_not_of(characters) + 1);
}

}  // namespace

FlatYaml read_flat_yaml(std::string_view text) {
  constexpr std::string_view kQuotes = " \"'";
  FlatYaml yaml;
  std::vector<std::string>* open_list = nullptr;
  for (const auto range : std::views::split(text, '\n')) {
    const std::string_view whole(range.begin(), range.end());
    const std::string_view line = strip(whole.substr(0, whole.find(" #")), " \t\r");
    if (line == "---" && !yaml.empty()) break;
    if (line.starts_with("- ")) {
      if (open_list) open_list->emplace_back(strip(line.substr(2), kQuotes));
      continue;
    }
    const size_t colon = line.find(':');
    if (colon == std::string_view::npos) continue;
    open_list = nullptr;
    if (whole.starts_with(' ')) continue;

    std::vector<std::string>& values = yaml[std::string(line.substr(0, colon))];
    const std::string_view value = strip(line.substr(colon + 1), " ");
    if (value.empty()) {
      open_list = &values;
    } else if (value.starts_with('[')) {
      for (const auto item : std::views::split(strip(value, "[] "), ',')) {
        values.emplace_back(strip({item.begin(), item.end()}, kQuotes));
      }
    } else {
      values.emplace_back(strip(value, kQuotes));
    }
  }
  return yaml;
}

}  // namespace sotto
