#include "core/search/insertion.h"

#include <algorithm>
#include <deque>

#include "core/search/path.h"

namespace sotto {
namespace {

/// How many of the likeliest places are decoded to their end.
constexpr size_t kPlacesTried = 2;

/// Also refuses what would undo the phrase at the end of `prefix`, as "avier" would after "X".
Stricter keeping(const Constraint& rules, std::span<const Token> prefix) {
  const size_t length = prefix.size();
  const size_t missing = rules.missing(prefix).size();
  return {rules, [&rules, length, missing](std::span<const Token> tokens) {
            const auto since = tokens.subspan(length, tokens.size() - 1 - length);
            return std::ranges::any_of(since, [&](Token token) { return rules.is_boundary(token); }) ||
                   rules.missing(tokens).size() <= missing;
          }};
}

/// The word boundaries from `pinned` on at which `phrase` may stand, and adds to what is there.
std::vector<size_t> places_for(const Tokens& phrase, std::span<const Token> tokens, size_t pinned, const Start& start,
                               const Architecture& architecture) {
  const Constraint& rules = *start.constraint;
  std::vector<size_t> places;
  for (size_t i = pinned; i <= tokens.size(); ++i) {
    if (i < tokens.size() && tokens[i] != architecture.end_token && !rules.is_boundary(tokens[i])) continue;
    const Tokens longer = start.followed_by(architecture, tokens.first(i), phrase);
    if (!longer.empty() && rules.missing(longer).size() < rules.missing(tokens.first(i)).size()) places.push_back(i);
  }
  return places;
}

Hypothesis insert_missing(Decoder& decoder, const Architecture& architecture, const Start& start,
                          Hypothesis hypothesis) {
  // Each round adds a phrase to the tokens that are pinned, so there are at most as many rounds as phrases.
  size_t pinned = 0;
  for (size_t rounds = start.constraint->missing({}).size(); rounds > 0; --rounds) {
    const std::vector<Tokens> missing = start.constraint->missing(hypothesis.tokens);
    if (missing.empty() || missing[0].empty()) break;
    const std::vector<size_t> places = places_for(missing[0], hypothesis.tokens, pinned, start, architecture);
    if (places.empty()) break;

    std::vector<Start> starts = Path(decoder, architecture, start, hypothesis.tokens).put(missing[0], places);
    starts.resize(std::min(kPlacesTried, starts.size()));
    std::deque<Stricter> constraints;
    for (Start& forced : starts) {
      forced.constraint = &constraints.emplace_back(keeping(*start.constraint, forced.prefix.tokens));
    }
    std::vector<std::vector<Hypothesis>> found = beam_search(decoder, architecture, starts, {});
    const auto best =
        std::ranges::max_element(found, {}, [](const auto& one) { return one[0].mean_log_probability(); });
    pinned = starts[best - found.begin()].prefix.tokens.size();
    hypothesis = std::move(best->front());
  }
  return hypothesis;
}

}  // namespace

std::vector<std::vector<Hypothesis>> search_and_insert(Decoder& decoder, const Architecture& architecture,
                                                       std::span<const Start> starts, Beam beam) {
  std::vector<std::vector<Hypothesis>> found = beam_search(decoder, architecture, starts, beam);
  for (size_t s = 0; s < starts.size(); ++s) {
    found[s][0] = insert_missing(decoder, architecture, starts[s], std::move(found[s][0]));
  }
  return found;
}

}  // namespace sotto
