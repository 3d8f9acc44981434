#include "core/conversation/choosing/informal.h"

#include "core/conversation/choosing/avoiding.h"
#include "core/search/insertion.h"
#include "core/search/path.h"
#include "core/search/shared_decoder.h"
#include "core/text/words.h"

namespace sotto {
namespace {

constexpr size_t kMostForcedWords = 5;
constexpr size_t kBeam = 4;

/// Without the words that have informal counterparts, which the next round replaces.
std::string without_listed(std::string_view text, const Language& language) {
  static const Pattern word(R"((?<! [\p{L}-] ) \p{L}++)");
  return word.replace(text, [&](const Pattern::Match& match) {
    return std::string(language.informal_words.contains(fold(match[0])) ? "X" : match[0]);
  });
}

}  // namespace

std::unique_ptr<Decoder> after_informal_lead(const Draft& draft) {
  const DirectedModel& model = draft.model();
  const std::string& lead = model.from().language.informal_lead;
  const std::string& translated = model.to().language.informal_lead;
  if (lead.empty() || translated.empty() || model.trained_context().informal != kNoToken) return nullptr;
  const Tokens source = model.source_tokens(lead + ' ' + draft.shown());
  auto decoder = std::make_unique<SharedDecoder>(model.network().encode({{source}}));
  decoder->begin_with(model.to().vocabulary.encode(translated));
  return decoder;
}

std::optional<Hypothesis> force_informal(const Draft& draft, Decoder& decoder, const Start& start,
                                         const AddressWish& wish, Tokens formal) {
  const Architecture& architecture = draft.model().architecture();
  const Side to = draft.model().to();
  const auto disagrees = [&](std::string_view text) { return wish.is_broken_by(without_listed(text, to.language)); };
  const Stricter agreeing = avoiding(disagrees, draft, draft);
  Start rules = start;
  rules.constraint = &agreeing;

  Hypothesis hypothesis{std::move(formal)};
  float forgiven = 0;  // What the forced words cost beyond the formal ones.
  for (size_t round = 0; round <= kMostForcedWords; ++round) {
    const std::span<const Token> tokens = hypothesis.tokens;
    const size_t end = first_unwanted([&](std::string_view text) { return wish.is_broken_by(text); }, draft, tokens);
    if (end == tokens.size()) return Hypothesis{hypothesis.tokens, hypothesis.log_probability + forgiven};

    const size_t place = draft.word_start(tokens, end);
    const std::string rest = draft.text_of(tokens.subspan(place));
    const std::vector<std::string_view> words = split_words(rest);
    // A sentence that starts with its verb can start with the pronoun instead.
    const std::string_view pronoun = place == 0 ? to.language.informal_subject : std::string_view();
    const std::string_view listed =
        words.empty() ? "" : to.language.informal_words.value(fold(words[0])).value_or(pronoun);
    std::vector<Tokens> phrases;
    for (const std::string_view word : split_words(listed)) {
      phrases.push_back(to.vocabulary.encode(place == 0 ? capitalise(word) : std::string(word)));
    }
    const Path path(decoder, architecture, rules, hypothesis.tokens);
    const std::optional<Start> forced = path.lead_into(phrases, place, 0);
    if (!forced) break;
    forgiven += std::max(0.0F, path.until(end + 1).prefix.log_probability - forced->prefix.log_probability);
    hypothesis = search_and_insert(decoder, architecture, {{*forced}}, {kBeam})[0][0];
  }
  return std::nullopt;
}

}  // namespace sotto
