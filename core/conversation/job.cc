#include "core/conversation/job.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sotto {

std::vector<const Terms*> pointers_to(const TermLists& terms) {
  std::vector<const Terms*> pointers;
  for (const auto& list : terms) pointers.push_back(list.get());
  return pointers;
}

Job::Job(const std::vector<DirectedModel>& route, std::vector<Message> messages, const TranslateOptions& options,
         TermLists terms)
    : messages_(std::move(messages)),
      terms_(std::move(terms)),
      results_(messages_.size()),
      evidence_(messages_.size()) {
  if (options.beam < 1 || options.beam > kMaxBeam) {
    throw LimitError(fmt::format("the beam is {}, but must be from 1 to {}", options.beam, kMaxBeam));
  }
  std::ranges::for_each(messages_, check_message);
  for (const DirectedModel& model : route) stages_.emplace_back(model, options, &model == &route.back());
  if (!route.empty()) return;
  for (; started_ < messages_.size(); ++started_) results_[started_].text = std::move(messages_[started_].text);
}

bool Job::advance() {
  const std::vector<const Terms*> terms = pointers_to(terms_);
  for (; started_ < messages_.size() && !stages_[0].has_full_batch(); ++started_) {
    stages_[0].push(started_, messages_[started_], terms);
  }
  for (size_t stage = 0; stage < stages_.size(); ++stage) {
    for (const Part& part : stages_[stage].run_batch()) deliver(stage, part);
  }
  return started_ < messages_.size() || !std::ranges::all_of(stages_, &Stage::is_empty);
}

void Job::deliver(size_t stage, const Part& part) {
  Result& result = results_[part.message];
  Evidence& evidence = evidence_[part.message];
  evidence.log_probability += part.hypothesis.log_probability;
  evidence.tokens += part.hypothesis.tokens.size();
  if (evidence.tokens > 0) {
    result.confidence = std::min(1.0, std::exp(evidence.log_probability / static_cast<double>(evidence.tokens)));
  }
  result.warnings |= part.warnings;
  if (stage + 1 < stages_.size()) {
    Terms kept;
    for (const std::string& name : part.kept) kept.add(name, name);
    return stages_[stage + 1].push(part.message, {part.text, messages_[part.message].context}, {{&kept}});
  }
  result.text += part.text;
  result.tokens.insert(result.tokens.end(), part.hypothesis.tokens.begin(), part.hypothesis.tokens.end());
}

}  // namespace sotto
