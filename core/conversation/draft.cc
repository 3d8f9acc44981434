#include "core/conversation/draft.h"

#include <algorithm>

#include "core/text/words.h"

namespace sotto {
namespace {

constexpr size_t kRunTokens = 3;

size_t count_runs(std::span<const Token> tokens, std::span<const Token> run) {
  size_t count = 0;
  for (size_t i = 0; i + run.size() <= tokens.size(); ++i)
    count += std::ranges::equal(tokens.subspan(i, run.size()), run);
  return count;
}

const Pattern& final_mark() {
  static const Pattern pattern(R"(\h? [.?!:;,…。？！] $)");
  return pattern;
}

}  // namespace

Draft::Draft(Masked sentence, const DirectedModel& model, char mark)
    : model_(model),
      sentence_(std::move(sentence)),
      habits_(sentence_.text, model.from()),
      stand_ins_(habits_.plain(), sentence_.spans, model.from(), model.to()),
      marked_(mark != 0 && !final_mark().find(habits_.plain())),
      source_(model.source_tokens(marked_ ? stand_ins_.shown() + mark : stand_ins_.shown())) {}

void Draft::forbid_repeats() {
  most_repeats_ = 1;
  for (size_t i = 0; i + kRunTokens <= source_.size(); ++i) {
    most_repeats_ = std::max(most_repeats_, count_runs(source_, std::span(source_).subspan(i, kRunTokens)));
  }
}

bool Draft::allows(std::span<const Token> tokens, Token next) const {
  const Vocabulary& vocabulary = model_.to().vocabulary;
  const bool ends = next == model_.architecture().end_token;
  Tokens longer(tokens.begin(), tokens.end());
  longer.push_back(next);
  if (most_repeats_ > 0 && longer.size() > kRunTokens &&
      count_runs(longer, std::span(longer).last(kRunTokens)) > most_repeats_) {
    return false;
  }
  // Stand-ins are checked once the next piece shows where they end, so the last two pieces matter too.
  std::string tail;
  for (const Token token : std::span(longer).last(std::min<size_t>(longer.size(), 3))) tail += vocabulary.piece(token);
  return !StandIns::may_have_one(tail) || stand_ins_.allows(model_.target_text(longer), ends);
}

std::vector<Tokens> Draft::missing(std::span<const Token> tokens) const {
  std::vector<Tokens> phrases;
  if (stand_ins_.count() == 0) return phrases;
  for (const std::string& text : stand_ins_.missing(model_.target_text(tokens))) {
    phrases.push_back(model_.to().vocabulary.encode(text));
  }
  return phrases;
}

bool Draft::is_boundary(Token token) const {
  static const Pattern boundary(R"([\x20.,;:!?)] | [\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}。，？！])");
  return boundary.at(model_.to().vocabulary.piece(token)).has_value();
}

Attempt Draft::read(Hypothesis hypothesis) const {
  std::string output = model_.target_text(hypothesis.tokens);
  const bool ended = !hypothesis.tokens.empty() && hypothesis.tokens.back() == model_.architecture().end_token;
  Attempt attempt{.runaway = !ended || is_runaway(stand_ins_.shown(), output) || !stand_ins_.missing(output).empty(),
                  .copy = is_copy(stand_ins_.shown(), output)};
  static const Pattern question(R"([?？؟] | ; $)");  // Greek asks with a semicolon.
  attempt.lost_question = habits_.plain().ends_with('?') && !question.find(output);
  if (marked_) output = final_mark().substitute(output, "");
  attempt.text = stand_ins_.restore(habits_.restore(std::move(output)));
  attempt.warnings = check_translation(sentence_, attempt.text, model_.from().language, model_.to().language);
  attempt.hypothesis = std::move(hypothesis);
  return attempt;
}

}  // namespace sotto
