#include "core/conversation/job.h"

#include <fmt/format.h>

#include <algorithm>

namespace sotto {

namespace {

void check_options(const TranslateOptions& options) {
  if (options.beam < 1 || options.beam > kMaxBeam) {
    throw LimitError(fmt::format("the beam is {}, but must be from 1 to {}", options.beam, kMaxBeam));
  }
  if (options.samples > kMaxSamples) {
    throw LimitError(fmt::format("{} samples are over the limit of {}", options.samples, kMaxSamples));
  }
}

}  // namespace

Job::Job(const std::vector<ModelPair>& route, std::vector<Message> messages, const TranslateOptions& options,
         TermLists terms)
    : messages_(std::move(messages)), options_(options), terms_(std::move(terms)), results_(messages_.size()) {
  check_options(options);
  const bool can_choose = route.size() == 1 && options.quality != Quality::kFast && !options.raw;
  for (const Message& message : messages_) {
    check_message(message);
    if (can_choose || message.candidates.empty()) continue;
    throw LimitError("choosing among candidates takes one pack for the pair, and the quality 'balanced' or 'best'");
  }
  if (route.empty()) {
    for (; started_ < messages_.size(); ++started_) results_[started_].text = std::move(messages_[started_].text);
    return;
  }
  from_ = &route.front().forward.from().language;
  to_ = &route.back().forward.to().language;
  for (const ModelPair& models : route) {
    stages_.push_back(std::make_unique<Stage>(models, options, &models == &route.back()));
  }
}

bool Job::advance() {
  for (; started_ < messages_.size() && !stages_[0]->has_full_batch(); ++started_) start(started_);
  for (size_t stage = 0; stage < stages_.size(); ++stage) {
    for (const Part& part : stages_[stage]->run_batch()) deliver(stage, part);
  }
  return started_ < messages_.size() || !std::ranges::all_of(stages_, &Stage::is_empty);
}

void Job::start(size_t index) {
  const Message& message = messages_[index];
  if (options_.raw || !message.candidates.empty()) return stages_[0]->push(index, message, message.text, terms_);

  const Recollection memory(message.context, *from_, *to_, options_.memory);
  if (const Recalled whole = memory.recall(message.text, false); whole.is_exact) {
    return deliver(stages_.size() - 1, {index, "", remembered(message.text, whole.translation)});
  }
  // On a route through English, no stage has both of the memory's languages.
  stages_[0]->push(index, message, message.text, terms_, stages_.size() == 1 ? &memory : nullptr);
}

void Job::deliver(size_t stage, const Part& part) {
  Result& result = results_[part.message];
  result.weigh(part.decision, options_.explain);
  if (stage + 1 < stages_.size()) {
    return stages_[stage + 1]->push(part.message, messages_[part.message], part.text(), {names_as_terms(part.kept)});
  }
  result.text += part.before;
  result.append(part.decision);
  result.text += part.after;
}

}  // namespace sotto
