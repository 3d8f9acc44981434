#include "core/pack/index.h"

#include "core/pack/fields.h"

namespace sotto {
namespace {

constexpr const char* kFile = "index.json";

}  // namespace

std::vector<IndexEntry> parse_index(std::string_view json) {
  const Json document = Fields<PackError>::parse(json, kFile);
  const Fields<PackError> fields(document, kFile);
  check_format(fields);
  std::vector<IndexEntry> entries;
  for (const auto& pack : fields.objects("packs"))
    entries.push_back({read_file_name(pack, "name"), read_directions(pack)});
  return entries;
}

std::string add_to_index(std::string_view json, const Manifest& pack) {
  const std::vector<IndexEntry> entries = json.empty() ? std::vector<IndexEntry>() : parse_index(json);
  Json index = json.empty() ? Json{{"format", kPackFormat}} : Json::parse(json);
  const auto place = std::ranges::find(entries, pack.name, &IndexEntry::name) - entries.begin();
  Json& entry = index["packs"][place] = {{"name", pack.name}, {"bytes", pack.bytes()}, {"licence", pack.licence}};
  entry["directions"] = Json::array();
  for (const Direction& direction : pack.directions) {
    Json& item = entry["directions"].emplace_back(Json{{"from", direction.from}, {"to", direction.to}});
    if (direction.fallback) item["fallback"] = true;
  }
  return index.dump() + '\n';
}

}  // namespace sotto
