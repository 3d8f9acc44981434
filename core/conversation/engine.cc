#include "core/conversation/engine.h"

#include <fmt/format.h>

namespace sotto {

Pack& Engine::open_pack(const std::string& name, std::string_view manifest_json) {
  remove_pack(name);
  auto pack = std::make_unique<Pack>(Manifest::parse(manifest_json, name + "/manifest.json"));
  return *(opened_[name] = std::move(pack));
}

Pack& Engine::opened_pack(const std::string& name) {
  if (!opened_.contains(name)) throw PackError(fmt::format("pack '{}' is not being loaded", name));
  return *opened_.at(name);
}

void Engine::finish_pack(const std::string& name) {
  opened_pack(name);
  models_.emplace(name, std::make_shared<Model>(std::move(opened_.extract(name).mapped())));
}

void Engine::remove_pack(const std::string& name) {
  opened_.erase(name);
  models_.erase(name);
}

DirectedModel Engine::model(const Leg& leg) const {
  if (!models_.contains(leg.pack)) throw PackError(fmt::format("pack '{}' is not loaded", leg.pack));
  return {models_.at(leg.pack), leg.from, leg.to};
}

std::optional<DirectedModel> Engine::reverse_of(const Leg& leg, std::span<const Leg> back) const {
  std::vector<Leg> others(back.begin(), back.end());
  for (const Direction& own : models_.at(leg.pack)->manifest().directions)
    others.push_back({leg.pack, own.from, own.to});
  const auto is_same = [](std::string_view one, std::string_view other) {
    return LanguageTag::parse(one).matches(LanguageTag::parse(other));
  };
  for (const Leg& other : others) {
    if (is_same(other.from, leg.to) && is_same(other.to, leg.from)) return model(other);
  }
  return std::nullopt;
}

Job Engine::translate(std::span<const Leg> route, std::vector<Message> messages, const TranslateOptions& options,
                      TermLists terms, std::span<const Leg> back) const {
  std::vector<ModelPair> models;
  for (const Leg& leg : route) models.push_back({model(leg), reverse_of(leg, back)});
  return {models, std::move(messages), options, std::move(terms)};
}

}  // namespace sotto
