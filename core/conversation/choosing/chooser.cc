#include "core/conversation/choosing/chooser.h"

#include <algorithm>
#include <cmath>

#include "core/conversation/drafting/retry.h"

namespace sotto {
namespace {

/// Sets the features that come from the conversation, and refuses what has the wrong form of address.
void rate(Pool& pool, const Wishes& wishes) {
  const std::span<Candidate> all = pool.candidates();
  for (Candidate& candidate : all) {
    candidate.features[kAddress] = wishes.address.guesses_gender(candidate.written) ? -1 : 0;
    candidate.features[kPronoun] = wishes.pronoun.feature(candidate.written);
    wishes.words.rate(candidate.written, candidate.features);
    const bool dodges = pool.was_pushed() && wishes.address.lacks_informal(candidate.written);
    if (dodges || wishes.address.is_broken_by(candidate.written)) candidate.round = Candidate::kRefused;
  }
  if (wishes.keep_senses) guard_senses(all, pool.draft().model().to().language);
  if (std::ranges::count(all, Candidate::kScreened, &Candidate::round) > 0) return;
  // A translation in the wrong form is better than none, or than a dodge.
  for (Candidate& candidate : pool.was_pushed() ? all.first(1) : all) candidate.round = Candidate::kScreened;
}

}  // namespace

Chooser::Chooser(const ModelPair& models, const Message& message, const TranslateOptions& options, bool reaches_reader)
    : models_(models), message_(message), options_(options), weights_((*options.reranker)[options.quality]) {
  if (options.quality != Quality::kFast) reader_.emplace(models.forward, message.context, reaches_reader);
}

Decision Chooser::choose(Searched found, const Recalled& near) {
  const Draft& draft = found.draft;
  const char* origin = options_.first_beam().width > 1 ? "beam" : "greedy";
  const std::vector<std::string>& given = message_.candidates;
  Pool pool(found);
  for (const std::string& text : given) pool.add_given(text);
  if (given.empty()) pool.add(improve(draft, found.attempts[0]), origin);

  std::vector<size_t> order = {0};
  // A guess that gets no pool agrees with itself, which must not count for its confidence.
  Quality calibration = Quality::kFast;
  if (reader_ && (!given.empty() || is_worth_retrying(draft, found.attempts[0]))) {
    const Wishes wishes = reader_->wishes_for(draft.shown(), weights_);
    if (given.empty()) {
      pool.add_own(std::move(found.attempts), origin);
      grow(pool, wishes, near);
    }
    order = rank_pool(pool, wishes, near);
    calibration = options_.quality;
  }
  if (reader_) reader_->reads(pool.candidates()[order[0]].written);
  return decide(pool, order, calibration);
}

Decision Chooser::accept(const Draft& draft, const std::string& translation) {
  if (reader_) reader_->reads(translation);
  return remembered(draft.typed(), translation);
}

void Chooser::grow(Pool& pool, const Wishes& wishes, const Recalled& near) const {
  const auto vary_to_avoid = [&](Feature feature, const TextTest& is_unwanted) {
    if (weights_.uses(feature)) pool.vary_to_avoid(is_unwanted, kFeatureNames[feature].name);
  };
  pool.vary_address(wishes.address);
  vary_to_avoid(kAddress, [&](std::string_view text) { return wishes.address.guesses_gender(text); });
  vary_to_avoid(kPronoun, [&](std::string_view text) { return wishes.pronoun.is_broken_by(text); });
  pool.vary_words(wishes.words, weights_);

  const Effort& effort = effort_of(options_.quality);
  pool.vary_at_doubts(effort.forks, effort.fork_regret);
  if (effort.samples) pool.add_samples(options_.samples);
  if (near.nearness > 0 && weights_.uses(kMemory)) pool.add_remembered(near.translation);
}

std::vector<size_t> Chooser::rank_pool(Pool& pool, const Wishes& wishes, const Recalled& near) const {
  rate(pool, wishes);
  if (pool.candidates().size() > 1) compare(pool.candidates(), near.translation, near.nearness);
  const Effort& effort = effort_of(options_.quality);
  const auto examine = [&](std::span<const size_t> finalists) {
    if (!needs_reverse(pool, finalists)) return false;
    score_in_reverse(pool, finalists);
    return true;
  };
  return rank(pool.candidates(), weights_, {effort.finalists, effort.margin, examine});
}

/// The reverse score costs nearly as much as a translation. It pays where the model is unsure, both in the choice and
/// in the confidence, and it checks a variant in which a word was forced.
bool Chooser::needs_reverse(const Pool& pool, std::span<const size_t> finalists) const {
  if (!models_.back || !weights_.uses(kReverse)) return false;
  const bool has_variant = !std::ranges::all_of(finalists, [&](size_t index) { return pool.is_own(index); });
  const float sureness = std::exp(pool.attempt(0).hypothesis.mean_log_probability());
  return sureness <= effort_of(options_.quality).sure || (has_variant && finalists.size() > 1);
}

void Chooser::score_in_reverse(Pool& pool, std::span<const size_t> finalists) const {
  const std::span<Candidate> candidates = pool.candidates();
  const DirectedModel& back = models_.back.value();
  const Tokens original = back.target_tokens(pool.draft().shown());
  std::vector<Tokens> sources;
  std::vector<Decoder::Target> targets;
  for (const size_t i : finalists) {
    targets.push_back({sources.size(), original});
    sources.push_back(back.source_tokens(candidates[i].written));
  }
  const auto scored = back.network().encode(sources)->follow(targets, {.best = 0});
  for (size_t k = 0; k < finalists.size(); ++k) {
    Candidate& finalist = candidates[finalists[k]];
    finalist.features[kReverse] = log_probability_of(scored[k]);
    finalist.sureness_back = finalist.features[kReverse] / static_cast<float>(original.size());
  }
}

Decision Chooser::decide(Pool& pool, std::span<const size_t> order, Quality calibration) const {
  const std::span<const Candidate> candidates = pool.candidates();
  const Candidate& chosen = candidates[order[0]];
  const Attempt& attempt = pool.attempt(order[0]);
  const Evidences evidence = evidence_of(attempt, chosen, message_.text);
  Decision decision{attempt, attempt.untranslated ? 0 : (*options_.reranker)[calibration].confidence_of(evidence),
                    alternatives_in(candidates, order, models_.forward.to().language)};
  if (!options_.explain) return decision;

  const char* reason = order.size() == 1 ? "It is the only candidate."
                       : order[0] == 0   ? "No other candidate does better than the model's first."
                                         : reason_for(chosen, candidates[0], weights_);
  decision.explanation = {pool.draft().typed(), reason, {}, evidence};
  for (const size_t index : order) decision.explanation.candidates.push_back(candidates[index]);
  return decision;
}

}  // namespace sotto
