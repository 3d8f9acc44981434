#include "core/conversation/route.h"

#include <fmt/format.h>

#include <optional>
#include <set>

#include "core/text/language_tag.h"

namespace sotto {
namespace {

std::optional<Leg> find_leg(std::span<const IndexEntry> packs, std::string_view writer, std::string_view reader) {
  const LanguageTag from = LanguageTag::parse(writer);
  const LanguageTag to = LanguageTag::parse(reader);
  std::optional<Leg> best;
  std::pair<bool, int> best_rank;
  for (const IndexEntry& pack : packs) {
    for (const Direction& direction : pack.directions) {
      const LanguageTag source = LanguageTag::parse(direction.from);
      const LanguageTag target = LanguageTag::parse(direction.to);
      if (!source.matches(from) || !target.matches(to)) continue;
      const std::pair rank(!direction.fallback, source.closeness(from) + target.closeness(to));
      if (rank < best_rank) continue;
      best = {pack.name, direction.from, direction.to, std::string(reader)};
      best_rank = rank;
    }
  }
  return best;
}

std::string list_directions(std::span<const IndexEntry> packs) {
  std::set<std::string> names;
  for (const IndexEntry& pack : packs) {
    for (const Direction& direction : pack.directions) names.insert(direction.from + " to " + direction.to);
  }
  std::string list;
  for (const std::string& name : names) list += (list.empty() ? "" : ", ") + name;
  return list.empty() ? "none" : list;
}

}  // namespace

std::vector<Leg> find_route(std::span<const IndexEntry> packs, std::string_view from, std::string_view to) {
  const LanguageTag source = LanguageTag::parse(from);
  const LanguageTag target = LanguageTag::parse(to);
  if (source.matches(target) && !source.language.empty()) return {};
  if (const auto direct = find_leg(packs, from, to)) return {*direct};

  const auto first = find_leg(packs, from, "en");
  const auto second = find_leg(packs, "en", to);
  if (first && second) return {*first, *second};
  throw LanguageError(fmt::format("no model translates the language pair '{}' to '{}' (installed: {})",
                                  from.substr(0, 40), to.substr(0, 40), list_directions(packs)));
}

}  // namespace sotto
