#include "core/conversation/choosing/word_variants.h"

#include <algorithm>

#include "core/text/words.h"

namespace sotto {
namespace {

constexpr size_t kMostWordVariants = 2;
// How unlikely a wanted word's first token may be, in nats: if the context asks for that word, and if it only has it.
constexpr float kMostRegretForTerm = 9;
constexpr float kMostRegretForEcho = 3.5F;
/// A shorter start of a word fits too many of them to be worth a try.
constexpr size_t kTellingLetters = 3;

/// Whether a fork that has `regret`, and starts a word with the folded `letters`, was on its way to `wanted`.
bool heads_for(const WordWish::Wanted& wanted, std::string_view letters, float regret) {
  return (wanted.word.starts_with(letters) || is_same_word(wanted.word, letters)) &&
         (wanted.feature == kReaderTerm || letters.size() >= kTellingLetters) &&
         (wanted.feature != kEcho || regret < kMostRegretForEcho);
}

}  // namespace

std::vector<WordVariant> word_variants(const Draft& draft, const Path& path, const WordWish& wish,
                                       const Coefficients& weights) {
  const Side to = draft.model().to();
  const std::span<const Token> tokens = path.hypothesis().tokens;
  std::vector<WordWish::Wanted> wanted = wish.missing_from(draft.text_of(tokens));
  std::erase_if(wanted, [&](const WordWish::Wanted& one) { return !weights.uses(one.feature); });
  if (wanted.empty()) return {};

  std::vector<WordVariant> variants;
  for (const Path::Fork& fork : path.forks(kMostRegretForTerm)) {
    const std::string piece = to.vocabulary.piece(fork.choice.token);
    if (piece.size() < 2 || piece[0] != ' ') continue;
    const std::string letters = fold(piece.substr(1));
    const bool is_capital = !piece.ends_with(letters);
    if (to.language.capital_nouns && !is_capital) continue;
    const auto match =
        std::ranges::find_if(wanted, [&](const auto& one) { return heads_for(one, letters, fork.regret); });
    if (match == wanted.end() || draft.word_start(tokens, fork.place) != fork.place) continue;

    const std::string rest = draft.text_of(tokens.subspan(fork.place));
    const std::vector<std::string_view> replaced = split_words(rest);
    if (replaced.empty() || !wish.may_replace(replaced[0])) continue;
    const std::string word = match->word.starts_with(letters) ? match->word : letters;
    const Tokens phrase = to.vocabulary.encode(is_capital ? capitalise(word) : word);
    if (phrase.empty() || phrase[0] != fork.choice.token) continue;

    const size_t run_up = fork.place == 0 ? 0 : fork.place - draft.word_start(tokens, fork.place - 1);
    std::optional<Start> start = path.lead_into({{phrase}}, fork.place, run_up);
    if (start && path.hypothesis().log_probability - start->prefix.log_probability < kMostRegretForTerm) {
      variants.push_back({std::move(*start), match->feature});
    }
    wanted.erase(match);
    if (variants.size() == kMostWordVariants) break;
  }
  return variants;
}

}  // namespace sotto
