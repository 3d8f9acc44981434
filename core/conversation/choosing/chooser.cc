#include "core/conversation/choosing/chooser.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/conversation/drafting/attempts.h"
#include "core/text/words.h"

namespace sotto {
namespace {

/// How far an alternative may fall behind the choice, forward or in reverse, in nats.
constexpr float kMostRegret = 3;

Evidences evidence_of(const Attempt& attempt, float agreement) {
  Evidences evidence;
  evidence[kBias] = 1;
  evidence[kSureness] = attempt.hypothesis.mean_log_probability();
  evidence[kProbability] = std::exp(attempt.hypothesis.log_probability);
  evidence[kBrevity] = 1 / static_cast<float>(std::ranges::count(attempt.text, ' ') + 1);
  evidence[kFaulty] = static_cast<float>(count_faults(attempt) > 0);
  evidence[kAgreement] = agreement;
  return evidence;
}

bool means_the_same(const Candidate& other, const Candidate& chosen) {
  const auto loss = [&](Feature feature) { return chosen.features[feature] - other.features[feature]; };
  // A word of the conversation was tried because it may be the right one. If it lost, it is that of another thing.
  const bool has_tried_word = loss(kEcho) < 0 || loss(kProduct) < 0;
  return other.round != Candidate::kRefused && !has_tried_word && loss(kFaults) >= 0 && loss(kModel) < kMostRegret &&
         (other.round != Candidate::kFinal || loss(kReverse) < kMostRegret);
}

/// Whether they differ in more than order, endings and small words.
bool really_differ(std::string_view one, std::string_view other, const Language& language) {
  const std::vector<std::string> words = content_words(one, language);
  const std::vector<std::string> others = content_words(other, language);
  return words.size() != others.size() || !has_words(others, words);
}

}  // namespace

Chooser::Chooser(const ModelPair& models, const Message& message, TranslateOptions options, bool reaches_reader)
    : models_(models),
      options_(std::move(options)),
      weights_((*options_.reranker)[options_.quality]),
      given_(message.candidates),
      is_shown_category_(models.forward.model().manifest().context.category != kNoToken &&
                         !(message.context.category.empty() && message.context.product.empty())),
      product_(models.forward, message.context) {
  if (options_.quality == Quality::kFast) return;
  const Context& context = message.context;
  const Language& to = models.forward.to().language;
  address_ = context.address_for(to).form;
  const size_t count = std::min({context.turns.size(), context.window, kMaxTurns});
  for (const Turn& turn : std::span(context.turns).last(count)) {
    if (&Language::of(turn.language) == &to) {
      note(turn.translation, turn.text, true);
    } else if (reaches_reader) {
      note(turn.text, turn.translation, false);
    }
  }
}

void Chooser::note(std::string_view source, std::string_view target, bool by_reader) {
  if (options_.quality == Quality::kFast) return;
  const DirectedModel& model = models_.forward;
  earlier_.push_front({std::string(start_of(target)), by_reader,
                       content_words(by_reader ? start_of(source) : "", model.from().language),
                       content_words(start_of(target), model.to().language)});
  if (earlier_.size() > 2 * kMaxTurns) earlier_.pop_back();
}

Chooser::Wishes Chooser::wishes_for(std::string_view source) {
  const Language& from = models_.forward.from().language;
  const Language& to = models_.forward.to().language;
  // A model that was trained on conversations finds an antecedent better than the rules do.
  const bool is_shown_turns = models_.forward.model().manifest().context.turn != kNoToken;
  return {
      {address_, source, from, to, earlier_},
      {is_shown_turns ? "" : source, from, to, earlier_},
      {source, from, to, earlier_, weights_.uses(kProduct) ? product_.words_for(source) : std::vector<std::string>()}};
}

void Chooser::grow(Pool& pool, const Wishes& wishes) const {
  const auto vary_to_avoid = [&](Feature feature, const TextTest& is_unwanted) {
    if (!weights_.uses(feature) || !is_unwanted(pool.starting_text())) return;
    pool.vary_to_avoid(is_unwanted, kFeatureNames[feature].name);
  };
  pool.vary_address(wishes.address);
  vary_to_avoid(kAddress, [&](std::string_view text) { return wishes.address.guesses_gender(text); });
  vary_to_avoid(kPronoun, [&](std::string_view text) { return wishes.pronoun.is_broken_by(text); });
  pool.vary_words(wishes.words, weights_);

  const Effort& effort = effort_of(options_.quality);
  pool.vary_at_doubts(effort.forks, effort.fork_regret);
  if (options_.quality == Quality::kBest) pool.add_samples(options_.samples);
}

void Chooser::rate(Pool& pool, const Wishes& wishes) const {
  for (Candidate& candidate : pool.candidates()) {
    candidate.features[kAddress] = wishes.address.guesses_gender(candidate.written) ? -1 : 0;
    candidate.features[kPronoun] = wishes.pronoun.feature(candidate.written);
    wishes.words.rate(candidate.written, candidate.features);
    const bool dodges = pool.was_pushed() && wishes.address.lacks_informal(candidate.written);
    if (dodges || wishes.address.is_broken_by(candidate.written)) candidate.round = Candidate::kRefused;
  }
  const std::span<Candidate> all = pool.candidates();
  if (is_shown_category_) guard_senses(all, models_.forward.to().language);
  if (std::ranges::count(all, Candidate::kScreened, &Candidate::round) > 0) return;
  // A translation in the wrong form is better than none, or than a dodge.
  for (Candidate& candidate : pool.was_pushed() ? all.first(1) : all) candidate.round = Candidate::kScreened;
}

bool Chooser::examine(const Draft& draft, Pool& pool, std::span<const size_t> finalists) const {
  const std::span<Candidate> candidates = pool.candidates();
  if (!models_.back || !weights_.uses(kReverse)) return false;
  const Tokens original = models_.back->target_tokens(draft.shown());
  std::vector<Tokens> sources;
  std::vector<Decoder::Target> targets;
  for (const size_t i : finalists) {
    targets.push_back({sources.size(), original});
    sources.push_back(models_.back->source_tokens(candidates[i].written));
  }
  const auto scored = models_.back->model().network().encode(sources)->follow(targets, {.best = 0});
  for (size_t k = 0; k < finalists.size(); ++k) {
    candidates[finalists[k]].features[kReverse] = log_probability_of(scored[k]);
  }
  return true;
}

Decision Chooser::decide(Pool& pool, const std::vector<size_t>& order, Quality calibration) const {
  const std::span<const Candidate> candidates = pool.candidates();
  const Candidate& chosen = candidates[order[0]];
  Decision decision{pool.attempt(order[0])};
  Explanation& explanation = decision.explanation;
  explanation.evidence = evidence_of(decision.attempt, chosen.agreement);
  decision.confidence =
      decision.attempt.untranslated ? 0 : (*options_.reranker)[calibration].confidence_of(explanation.evidence);
  explanation.reason = order.size() == 1 ? "It is the only candidate."
                       : order[0] == 0   ? "No other candidate does better than the model's first."
                                         : reason_for(chosen, candidates[0], weights_);

  std::vector<std::string_view> offered = {chosen.written};
  for (const size_t index : order) {
    const Candidate& other = candidates[index];
    if (options_.explain) explanation.candidates.push_back(other);
    const auto differs = [&](std::string_view text) {
      return really_differ(text, other.written, models_.forward.to().language);
    };
    if (offered.size() > kMaxAlternatives || !means_the_same(other, chosen) || !std::ranges::all_of(offered, differs))
      continue;
    offered.push_back(other.written);
    decision.alternatives.push_back({other.text, chosen.features[kModel] - other.features[kModel]});
  }
  return decision;
}

Decision Chooser::choose(const Draft& draft, Decoder& decoder, const Start& start, std::vector<Attempt> found,
                         const Recalled& near) {
  Pool pool(draft, decoder, start);
  const char* origin = options_.first_beam().width > 1 ? "beam" : "greedy";
  for (const std::string& text : given_) pool.add_text(text, "given", true);
  if (given_.empty()) pool.add(improve(draft, found[0]), origin);

  std::vector<size_t> order = {0};
  const bool is_ranked = !given_.empty() || (options_.quality != Quality::kFast && is_worth_retrying(draft, found[0]));
  if (is_ranked) {
    const Wishes wishes = wishes_for(draft.shown());
    if (given_.empty()) {
      pool.start_from(found[0].hypothesis.tokens);
      for (Attempt& other : found) pool.add(std::move(other), origin);
      grow(pool, wishes);
      if (near.nearness > 0 && weights_.uses(kMemory)) pool.add_text(near.translation, "memory", false);
    }
    rate(pool, wishes);
    if (pool.candidates().size() > 1) compare(pool.candidates(), near.translation, near.nearness);
    const Effort& effort = effort_of(options_.quality);
    order = rank(pool.candidates(), weights_,
                 {effort.finalists, effort.margin, [&](auto finalists) { return examine(draft, pool, finalists); }});
  }
  note("", pool.candidates()[order[0]].written, false);
  // A guess that got no pool agrees with itself, which must not count.
  Decision decision = decide(pool, order, is_ranked ? options_.quality : Quality::kFast);
  decision.explanation.source = draft.sentence().with(&Span::source);
  return decision;
}

Decision Chooser::accept(std::string_view source, const std::string& translation) {
  note(source, translation, false);
  return remembered(source, translation);
}

}  // namespace sotto
