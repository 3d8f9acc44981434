#include "core/search/insertion.h"

#include <algorithm>
#include <deque>
#include <optional>

namespace sotto {
namespace {

/// How many of the likeliest places are decoded to their end.
constexpr size_t kPlacesTried = 2;

/// Also refuses what would undo the phrase at the end of a prefix, as "avier" would after "X".
class Keeping final : public Constraint {
 public:
  Keeping(const Constraint& rules, std::span<const Token> prefix)
      : rules_(rules), length_(prefix.size()), missing_(rules.missing(prefix).size()) {}

  bool allows(std::span<const Token> tokens, Token next) const override {
    if (!rules_.allows(tokens, next)) return false;
    if (std::ranges::any_of(tokens.subspan(length_), [&](Token token) { return is_boundary(token); })) return true;
    Tokens longer(tokens.begin(), tokens.end());
    longer.push_back(next);
    return rules_.missing(longer).size() <= missing_;
  }
  std::vector<Tokens> missing(std::span<const Token> tokens) const override { return rules_.missing(tokens); }
  bool is_boundary(Token token) const override { return rules_.is_boundary(token); }

 private:
  const Constraint& rules_;
  size_t length_;
  size_t missing_;
};

struct Place {
  Start start;            ///< With the phrase at the end of its prefix.
  float log_probability;  ///< Of the phrase alone.
};

/// `prefix` and then `phrase`, if the constraint allows that and it adds to what is there.
std::optional<Tokens> with_phrase(const Constraint& constraint, std::span<const Token> prefix, const Tokens& phrase) {
  Tokens tokens(prefix.begin(), prefix.end());
  for (const Token token : phrase) {
    if (!constraint.allows(tokens, token)) return std::nullopt;
    tokens.push_back(token);
  }
  if (constraint.missing(tokens).size() >= constraint.missing(prefix).size()) return std::nullopt;
  return tokens;
}

/// Scores `phrase` at each word boundary from `pinned` on. One step does it: a chain of nodes for `tokens`, and a
/// branch for each place.
std::vector<Place> score_places(Decoder& decoder, const Start& start, std::span<const Token> tokens, size_t pinned,
                                const Tokens& phrase) {
  const auto root = static_cast<Node>(decoder.node_count());
  std::vector<Tokens> asked(tokens.size() + 1, {phrase[0]});
  std::vector<Extension> extensions;
  for (size_t i = 0; i <= tokens.size(); ++i) {
    if (i < tokens.size()) asked[i].push_back(tokens[i]);
    extensions.push_back(
        {start.source, i == 0 ? kNoNode : root + Node(i) - 1, i == 0 ? kNoToken : tokens[i - 1], asked[i]});
  }

  std::vector<Place> places;
  for (size_t i = pinned; i <= tokens.size(); ++i) {
    if (i < tokens.size() && !start.constraint->is_boundary(tokens[i])) continue;
    std::optional<Tokens> prefix = with_phrase(*start.constraint, tokens.first(i), phrase);
    if (!prefix) continue;
    Node parent = root + Node(i);
    for (size_t k = 1; k < phrase.size(); ++k) {
      extensions.push_back({start.source, parent, phrase[k - 1], std::span(phrase).subspan(k, 1)});
      parent = root + Node(extensions.size()) - 1;
    }
    places.push_back({{start.source, start.limit + phrase.size(), start.constraint, {std::move(*prefix)}, parent}, 0});
  }

  const std::vector<Prediction> predictions = decoder.step(extensions, {.best = 1});
  for (auto& [forced, log_probability] : places) {
    const size_t length = forced.prefix.tokens.size() - phrase.size();
    log_probability = predictions[length].asked[0];
    for (size_t k = 1; k < phrase.size(); ++k) log_probability += predictions[forced.parent - root + 1 - k].asked[0];
    forced.prefix.log_probability = log_probability;
    for (size_t i = 0; i < length; ++i) forced.prefix.log_probability += predictions[i].asked[1];
  }
  return places;
}

}  // namespace

Hypothesis insert_missing(Decoder& decoder, const Architecture& architecture, const Start& start,
                          Hypothesis hypothesis) {
  // Each round adds a phrase to the tokens that are pinned, so there are at most as many rounds as phrases.
  size_t pinned = 0;
  for (size_t rounds = start.constraint->missing({}).size(); rounds > 0; --rounds) {
    const std::vector<Tokens> missing = start.constraint->missing(hypothesis.tokens);
    if (missing.empty() || missing[0].empty()) break;
    std::span<const Token> tokens = hypothesis.tokens;
    if (!tokens.empty() && tokens.back() == architecture.end_token) tokens = tokens.first(tokens.size() - 1);
    std::vector<Place> places = score_places(decoder, start, tokens, pinned, missing[0]);
    if (places.empty()) break;
    std::ranges::stable_sort(places, std::greater(), &Place::log_probability);

    std::vector<Start> starts;
    std::deque<Keeping> constraints;
    for (size_t i = 0; i < std::min(kPlacesTried, places.size()); ++i) {
      Start& forced = starts.emplace_back(std::move(places[i].start));
      forced.constraint = &constraints.emplace_back(*start.constraint, forced.prefix.tokens);
    }
    std::vector<std::vector<Hypothesis>> found = beam_search(decoder, architecture, starts, {});
    const auto best =
        std::ranges::max_element(found, {}, [](const auto& one) { return one[0].mean_log_probability(); });
    pinned = starts[best - found.begin()].prefix.tokens.size();
    hypothesis = std::move(best->front());
  }
  return hypothesis;
}

}  // namespace sotto
