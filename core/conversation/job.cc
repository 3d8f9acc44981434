#include "core/conversation/job.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sotto {

Job::Job(const std::vector<DirectedModel>& route, std::vector<std::string> messages, const TranslateOptions& options)
    : messages_(std::move(messages)), results_(messages_.size()), evidence_(messages_.size()) {
  if (options.beam < 1 || options.beam > kMaxBeam) {
    throw LimitError(fmt::format("the beam is {}, but must be from 1 to {}", options.beam, kMaxBeam));
  }
  for (const std::string& message : messages_) {
    const size_t length = std::ranges::count_if(message, [](unsigned char byte) { return byte >> 6 != 0b10; });
    if (length > kMaxMessageLength) {
      throw LimitError(fmt::format("the message has {} characters, over the limit of {}", length, kMaxMessageLength));
    }
  }
  for (const DirectedModel& model : route) stages_.emplace_back(model, options);
  if (!route.empty()) return;
  for (; started_ < messages_.size(); ++started_) results_[started_].text = std::move(messages_[started_]);
}

bool Job::advance() {
  for (; started_ < messages_.size() && !stages_[0].has_full_batch(); ++started_) {
    stages_[0].push(started_, messages_[started_]);
  }
  for (size_t stage = 0; stage < stages_.size(); ++stage) {
    for (const Part& part : stages_[stage].run_batch()) deliver(stage, part);
  }
  return started_ < messages_.size() || !std::ranges::all_of(stages_, &Stage::is_empty);
}

void Job::deliver(size_t stage, const Part& part) {
  Result& result = results_[part.message];
  Evidence& evidence = evidence_[part.message];
  evidence.log_probability += part.log_probability;
  evidence.tokens += part.tokens.size();
  if (evidence.tokens > 0) {
    result.confidence = std::min(1.0, std::exp(evidence.log_probability / static_cast<double>(evidence.tokens)));
  }
  if (stage + 1 < stages_.size()) return stages_[stage + 1].push(part.message, part.text);
  result.text += part.text;
  result.tokens.insert(result.tokens.end(), part.tokens.begin(), part.tokens.end());
}

}  // namespace sotto
