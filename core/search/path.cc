#include "core/search/path.h"

#include "core/search/beam.h"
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
      start_{start.source, start.limit, start.constraint},
      hypothesis_{tokens} {
  if (tokens.empty()) return;
  predictions_ = std::move(decoder.follow({{{start.source, tokens}}}, {.best = SharedDecoder::kChoices})[0]);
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

Start Path::take(const Fork& fork) const {
  Start start = until(fork.place);
  start.prefix = start.prefix.with(fork.choice);
  start.parent = predictions_[fork.place].node;
  return start;
}

std::vector<Start> Path::put(const Tokens& phrase, std::span<const size_t> places) const {
  // One step scores them all: each place gets a chain of nodes, and each node is asked for the phrase's next token.
  std::vector<Start> starts;
  std::vector<Extension> chains;
  for (const size_t place : places) {
    Start& start = starts.emplace_back(until(place));
    start.limit += phrase.size();
    for (const Token& token : phrase) {
      chains.emplace_back(extension_to(start.prefix, start.source, start.parent)).asked = {&token, 1};
      start.parent = static_cast<Node>(decoder_->node_count() + chains.size()) - 1;
      start.prefix.tokens.push_back(token);
    }
  }
  const std::vector<Prediction> predictions = decoder_->step(chains, {.best = 1});

  std::vector<Start> ranked;
  std::vector<float> scores;
  for (size_t i = 0; i < starts.size(); ++i) {
    const float score = log_probability_of(std::span(predictions).subspan(i * phrase.size(), phrase.size()));
    starts[i].prefix.log_probability += score;
    const auto place = scores.insert(std::ranges::upper_bound(scores, score, std::greater()), score);
    ranked.insert(ranked.begin() + (place - scores.begin()), std::move(starts[i]));
  }
  return ranked;
}

std::optional<Start> Path::lead_into(std::span<const Tokens> phrases, size_t place, size_t run_up) const {
  Start before = until(place - run_up);
  before.limit = place;
  std::vector<Hypothesis> ways = {before.prefix};
  if (run_up > 0) ways = std::move(beam_search(*decoder_, *architecture_, {{before}}, {kRunUps})[0]);

  std::vector<Tokens> prefixes;
  for (const Hypothesis& way : ways) {
    for (const Tokens& phrase : phrases) {
      Tokens tokens = start_.followed_by(*architecture_, way.tokens, phrase);
      if (!tokens.empty()) prefixes.push_back(std::move(tokens));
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
