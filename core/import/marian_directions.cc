#include "core/import/marian_directions.h"

#include <fmt/format.h>

#include <set>

#include "core/text/language_tag.h"
#include "core/text/pattern.h"

namespace sotto {
namespace {

/// The usual tag for one of OPUS's codes. Empty if it is no tag at all, such as "ROMANCE".
std::string tag_of(const ImportJob& job, std::string code) {
  static const Pattern well_formed("^ [a-z]{2,3} (?: -[A-Z][a-z]{3} )? (?: -[A-Za-z]{2} )? \\z");
  if (code == "pob") return "pt-BR";
  std::ranges::replace(code, '_', '-');
  const bool ascii = std::ranges::all_of(code, [](unsigned char c) { return c < 128; });
  return ascii && well_formed.find(code) ? job.host.canonical_tag(code) : "";
}

/// The tokenizer's language for one side, or the user's.
std::string declared(const ImportJob& job, const std::string& given, const std::string& key) {
  const std::filesystem::path path = job.folder / "tokenizer_config.json";
  if (!given.empty() || !std::filesystem::exists(path)) return given;
  const Json json = read_json(path);
  const ConfigFields config(json, path.filename().string());
  return config.has(key) ? tag_of(job, config.text(key)) : "";
}

std::map<std::string, Token> read_targets(const ImportJob& job, const std::vector<std::string>& pieces) {
  std::map<std::string, Token> targets;
  for (size_t id = 0; id < pieces.size(); ++id) {
    const std::string& piece = pieces[id];
    if (!piece.starts_with(">>") || !piece.ends_with("<<")) continue;
    const std::string tag = tag_of(job, piece.substr(2, piece.size() - 4));
    if (!tag.empty()) targets.emplace(tag, id);
  }
  const std::string to = declared(job, job.options.to, "target_lang");
  if (targets.empty() && !to.empty()) return {{to, kNoToken}};
  if (job.options.to.empty()) return targets;

  std::erase_if(targets,
                [&](const auto& target) { return !LanguageTag::parse(target.first).matches(LanguageTag::parse(to)); });
  if (targets.empty())
    throw ImportError(fmt::format("vocab.json: the model has no target-language token for '{}'", to));
  return targets;
}

}  // namespace

std::vector<Direction> marian_directions(const ImportJob& job, const std::vector<std::string>& pieces) {
  const std::map<std::string, Token> targets = read_targets(job, pieces);
  std::set<std::string> sources = {declared(job, job.options.from, "source_lang")};
  // Families have no two-letter code.
  const bool family = job.options.from.empty() && LanguageTag::parse(*sources.begin()).language.size() != 2;
  if (family) {
    for (const std::string& code : job.card.languages) sources.insert(tag_of(job, code));
  }
  sources.erase("");

  std::vector<Direction> directions;
  for (const std::string& from : sources) {
    for (const auto& [to, token] : targets) {
      if (from != to) directions.push_back({.from = from, .to = to, .prompt_token = token});
    }
  }
  // A model of many languages is worse at each than a model of one pair.
  for (Direction& direction : directions) direction.fallback = directions.size() > 2;
  return directions;
}

}  // namespace sotto
