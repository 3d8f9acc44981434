#include "core/search/beam.h"

#include <algorithm>

#include "core/errors.h"

namespace sotto {
namespace {

struct Live {
  size_t start;
  Node parent;  ///< The prefix without the hypothesis's last token.
  Hypothesis hypothesis;
};

struct Continuation {
  size_t live;
  Token token;
  float log_probability;
};

/// A hypothesis that is cut off must not end in the middle of something that its constraint guards.
Hypothesis cut_off(Hypothesis hypothesis, const Start& start, const Architecture& architecture) {
  Tokens& tokens = hypothesis.tokens;
  while (tokens.size() > start.prefix.tokens.size() &&
         start.followed_by(architecture, tokens, {&architecture.end_token, 1}).empty()) {
    tokens.pop_back();
  }
  return hypothesis;
}

}  // namespace

std::vector<std::vector<Hypothesis>> beam_search(Decoder& decoder, const Architecture& architecture,
                                                 std::span<const Start> starts, Beam beam) {
  size_t choices = beam.width + 1;
  for (const Start& start : starts) {
    if (start.constraint) choices = std::max(choices, beam.width + start.constraint->spare_choices());
  }
  std::vector<std::vector<Hypothesis>> finished(starts.size());
  std::vector<Live> live;  // Grouped by start.
  for (size_t s = 0; s < starts.size(); ++s) live.push_back({s, starts[s].parent, starts[s].prefix});

  while (!live.empty()) {
    std::vector<Extension> extensions;
    for (const auto& [start, parent, hypothesis] : live) {
      extensions.push_back(extension_to(hypothesis, starts[start].source, parent));
    }
    const std::vector<Prediction> predictions = decoder.step(extensions, {.best = choices});

    std::vector<Live> next;
    for (size_t i = 0; i < live.size();) {
      const size_t first = i;
      const size_t s = live[i].start;
      std::vector<Continuation> continuations;
      for (; i < live.size() && live[i].start == s; ++i) {
        for (const auto& [token, log_probability] : predictions[i].best) {
          if (token == architecture.banned_token) continue;
          continuations.push_back({i, token, live[i].hypothesis.log_probability + log_probability});
        }
      }
      if (continuations.empty()) throw PackError("the model's weights give no translation");
      std::ranges::stable_sort(continuations, std::greater(), &Continuation::log_probability);

      const size_t width = beam.width - finished[s].size();
      size_t taken = 0;
      float least = -INFINITY;
      for (const Continuation& one : continuations) {
        if (taken == width || one.log_probability < least) break;
        Hypothesis longer{live[one.live].hypothesis.tokens, one.log_probability};
        longer.tokens.push_back(one.token);
        if (!starts[s].allows(architecture, longer.tokens)) continue;
        if (taken++ == 0) least = one.log_probability - beam.most_regret;
        if (one.token == architecture.end_token) {
          finished[s].push_back(std::move(longer));
        } else if (longer.tokens.size() >= starts[s].limit) {
          finished[s].push_back(cut_off(std::move(longer), starts[s], architecture));
        } else {
          next.push_back({s, predictions[one.live].node, std::move(longer)});
        }
      }
      if (taken == 0) finished[s].push_back(cut_off(live[first].hypothesis, starts[s], architecture));
    }
    live = std::move(next);
  }

  for (std::vector<Hypothesis>& hypotheses : finished) {
    std::ranges::stable_sort(hypotheses, std::greater(), &Hypothesis::mean_log_probability);
  }
  return finished;
}

std::vector<std::vector<Hypothesis>> beam_search(const Network& network, const Architecture& architecture,
                                                 std::span<const Tokens> sources, size_t beam) {
  std::vector<Start> starts;
  for (const Tokens& source : sources) starts.push_back({starts.size(), length_limit(architecture, source)});
  return beam_search(*network.encode(sources), architecture, starts, {beam});
}

}  // namespace sotto
