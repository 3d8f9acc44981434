#include "tests/fuzz/bundle.h"

#include <algorithm>
#include <cctype>

namespace sotto::fuzz {
namespace {

constexpr std::string_view kCut = "\n-8<- ";

bool is_file_name(std::string_view name) {
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) || c == '.' || c == '-' || c == '_'; };
  return !name.empty() && name.size() < 64 && name[0] != '.' && std::ranges::all_of(name, is_plain);
}

}  // namespace

std::string bundle(const Files& files) {
  std::string input;
  for (const auto& [name, bytes] : files) input.append(kCut).append(name + '\n').append(bytes);
  return input;
}

Files unbundle(std::string_view input) {
  Files files;
  for (size_t at = input.find(kCut); at != std::string_view::npos;) {
    const size_t start = at + kCut.size();
    at = input.find(kCut, start);
    const std::string_view part = input.substr(start, at - start);
    const std::string name(part.substr(0, part.find('\n')));
    if (is_file_name(name)) files[name] = part.substr(part.find('\n') + 1);
  }
  return files;
}

}  // namespace sotto::fuzz
