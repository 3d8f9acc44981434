#include "core/search/path.h"

#include "core/search/shared_decoder.h"

namespace sotto {
namespace {

constexpr size_t kRunUps = 4;

}  // namespace

float log_probability_of(std::span<const Prediction> followed) {
  float sum = 0;
  for (const Prediction& prediction : followed) sum += prediction.asked[0];
  return sum;
}

Path::Path(Decoder& decoder, const Architecture& architecture, const Start& start, const Tokens& tokens)
    : decoder_(&decoder),
      architecture_(&architecture),
      start_(start),
      hypothesis_{tokens},
      predictions_(std::move(decoder.follow({{{start.source, tokens}}}, {.best = SharedDecoder::kChoices})[0])) {
  hypothesis_.log_probability = log_probability_of(predictions_);
}

Start Path::until(size_t count) const {
  Start start = start_;
  for (size_t i = 0; i < count; ++i) {
    start.prefix.tokens.push_back(hypothesis_.tokens[i]);
    start.prefix.log_probability += predictions_[i].asked[0];
    start.parent = predictions_[i].node;
  }
  return start;
}

std::vector<Path::Fork> Path::forks(float most_regret) const {
  std::vector<Fork> forks;
  for (size_t place = 0; place < predictions_.size(); ++place) {
    for (const Choice& choice : predictions_[place].best) {
      const float regret = predictions_[place].asked[0] - choice.log_probability;
      if (regret >= most_regret) break;
      if (choice.token == hypothesis_.tokens[place] || choice.token == architecture_->end_token) continue;
      forks.insert(std::ranges::upper_bound(forks, regret, {}, &Fork::regret), {place, choice, regret});
    }
  }
  return forks;
}

bool Path::allows(const Fork& fork) const {
  return start_.allows(*architecture_, std::span(hypothesis_.tokens).first(fork.place), fork.choice.token);
}

Start Path::take(const Fork& fork) const {
  Start start = until(fork.place);
  start.prefix = start.prefix.with(fork.choice);
  start.parent = predictions_[fork.place].node;
  return start;
}

std::optional<Start> Path::lead_into(std::span<const Tokens> phrases, size_t place, size_t run_up) const {
  Start before = until(place - run_up);
  before.limit = place;
  std::vector<Hypothesis> ways = {before.prefix};
  if (run_up > 0) ways = std::move(beam_search(*decoder_, *architecture_, {{before}}, {kRunUps})[0]);

  std::vector<Tokens> prefixes;
  for (const Hypothesis& way : ways) {
    for (const Tokens& phrase : phrases) {
      Tokens tokens = way.tokens;
      bool is_allowed = tokens.empty() || tokens.back() != architecture_->end_token;
      for (const Token token : phrase) {
        is_allowed = is_allowed && start_.allows(*architecture_, tokens, token);
        tokens.push_back(token);
      }
      if (is_allowed) prefixes.push_back(std::move(tokens));
    }
  }
  std::vector<Decoder::Target> targets;
  for (const Tokens& prefix : prefixes) targets.push_back({start_.source, prefix});

  std::optional<Start> best;
  const std::vector<std::vector<Prediction>> scored = decoder_->follow(targets, {.best = 0});
  for (size_t i = 0; i < targets.size(); ++i) {
    Start start = start_;
    start.limit += prefixes[i].size() - std::min(place, prefixes[i].size());
    start.prefix = {prefixes[i], log_probability_of(scored[i])};
    start.parent = scored[i].back().node;
    if (!best || start.prefix.log_probability > best->prefix.log_probability) best = std::move(start);
  }
  return best;
}

}  // namespace sotto
