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

enum Side : uint8_t { kSource = 1, kTarget = 2 };

/// The language or family of one side: the user's, else the tokenizer's, else that in a name such as
/// opus-mt_tiny_eng-deu.
std::string declared(const ImportJob& job, Side side) {
  if (!job.options.from.empty()) return side == kSource ? job.options.from : job.options.to;
  const std::filesystem::path path = job.folder / "tokenizer_config.json";
  const Json json = std::filesystem::exists(path) ? read_json(path) : Json::object();
  const ConfigFields config(json, path.filename().string());
  const std::string key = side == kSource ? "source_lang" : "target_lang";
  if (config.has(key)) return tag_of(job, config.text(key));

  static const Pattern pair("^ opus-mt .* [-_] ([a-z]{2,3}) - ([a-z]{2,3}) \\z");
  const std::string name = job.folder.filename().string();
  const auto match = pair.find(name);
  return match ? tag_of(job, std::string((*match)[side])) : "";
}

std::map<std::string, Token> read_targets(const ImportJob& job, const std::vector<std::string>& pieces) {
  std::map<std::string, Token> targets;
  for (size_t id = 0; id < pieces.size(); ++id) {
    const std::string& piece = pieces[id];
    if (!piece.starts_with(">>") || !piece.ends_with("<<")) continue;
    const std::string tag = tag_of(job, piece.substr(2, piece.size() - 4));
    if (!tag.empty()) targets.emplace(tag, id);
  }
  const std::string to = declared(job, kTarget);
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
  std::set<std::string> sources = {declared(job, kSource)};
  // Families have no two-letter code.
  const bool family = job.options.from.empty() && LanguageTag::parse(*sources.begin()).language.size() != 2;
  if (family) {
    // The card lists the languages of both sides together.
    const bool same_family = *sources.begin() == declared(job, kTarget);
    for (const std::string& code : job.card.languages) {
      if (same_family || !targets.contains(tag_of(job, code))) sources.insert(tag_of(job, code));
    }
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
