#include "core/conversation/stage.h"

#include <cmath>

namespace sotto {

void Stage::push(size_t index, const Message& message, std::string_view text, const TermLists& terms,
                 const Recollection* memory) {
  const DirectedModel& model = models_.forward;
  if (options_.raw) return enqueue({{index}, within_limit(model.source_tokens(text))});

  if (!latest_ || latest_->index != index) {
    latest_ = std::make_shared<Shared>(index, Drafter(model, message.context, is_last_),
                                       Chooser(models_, message, options_, is_last_));
  }
  std::vector<Segment> segments;
  if (!message.candidates.empty()) segments = latest_->drafter.whole(text, terms);
  if (segments.empty()) segments = latest_->drafter.split(text, terms);

  for (auto& [before, draft, missing_mark, kept] : segments) {
    Recalled recalled;
    if (draft && memory) recalled = memory->recall(draft->typed(), options_.quality != Quality::kFast);
    Part part{.message = index, .before = std::move(before), .kept = std::move(kept)};
    if (missing_mark != 0 && !(recalled.is_exact && ends_with_mark(recalled.translation))) part.after = missing_mark;
    Tokens input = draft && !recalled.is_exact ? draft->input() : Tokens();
    enqueue({std::move(part), std::move(input), std::move(draft), std::move(recalled), latest_});
  }
}

bool Stage::fills_batch(size_t tokens) const {
  return tokens * std::max(options_.beam, effort_of(options_.quality).batch_share) >= kBatchTokens;
}

void Stage::enqueue(Waiting waiting) {
  queued_tokens_ += waiting.input.size();
  queue_.push_back(std::move(waiting));
}

std::vector<Part> Stage::run_batch() {
  std::vector<Waiting*> batch;
  size_t count = 0;
  for (size_t tokens = 0; count < queue_.size() && !fills_batch(tokens); ++count) {
    if (queue_[count].draft || !queue_[count].input.empty()) batch.push_back(&queue_[count]);
    tokens += queue_[count].input.size();
  }
  if (!batch.empty()) options_.raw ? translate_raw(batch) : translate(batch);

  std::vector<Part> parts;
  for (; parts.size() < count; queue_.pop_front()) {
    queued_tokens_ -= queue_.front().input.size();
    parts.push_back(std::move(queue_.front().part));
  }
  return parts;
}

void Stage::translate_raw(std::span<Waiting* const> batch) const {
  const DirectedModel& model = models_.forward;
  std::vector<Tokens> sources;
  for (const Waiting* waiting : batch) sources.push_back(waiting->input);
  const auto found = beam_search(model.network(), model.architecture(), sources, options_.beam);
  for (size_t i = 0; i < batch.size(); ++i) {
    const Hypothesis& best = found[i][0];
    batch[i]->part.decision = {{model.target_text(best.tokens), best}, std::exp(best.mean_log_probability())};
  }
}

void Stage::translate(std::span<Waiting* const> batch) const {
  std::vector<const Draft*> drafts;
  for (const Waiting* waiting : batch) {
    if (!waiting->recalled.is_exact) drafts.push_back(waiting->draft.get());
  }
  std::vector<Searched> found = search(drafts, {options_.first_beam(), options_.quality != Quality::kFast});
  auto next = found.begin();
  for (Waiting* waiting : batch) {
    auto& [part, input, draft, recalled, message] = *waiting;
    part.decision = recalled.is_exact ? message->chooser.accept(*draft, recalled.translation)
                                      : message->chooser.choose(std::move(*next++), recalled);
  }
}

}  // namespace sotto
