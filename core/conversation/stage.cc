#include "core/conversation/stage.h"

#include "core/search/beam.h"
#include "core/text/sentences.h"

namespace sotto {
namespace {

/// Small models were trained on few sentences that are longer, and start to drop clauses.
constexpr size_t kMaxSentenceTokens = 128;
/// Longer text is cut without first counting its tokens.
constexpr size_t kMaxSentenceBytes = 2048;

}  // namespace

void Stage::push(size_t message, std::string_view text) {
  if (options_.raw) return enqueue(message, "", within_limit(model_.source_tokens(text)));

  const char* done = text.data();
  for (const std::string_view sentence : split_sentences(text, model_.source_language())) {
    split_long(sentence, [&](std::string_view part) {
      if (part.size() > kMaxSentenceBytes) return false;
      Tokens source = model_.source_tokens(part);
      if (source.size() > kMaxSentenceTokens) return false;
      std::string_view before(done, part.data());
      if (done != text.data() && (before.empty() || before == " ")) before = model_.target_language().spaces ? " " : "";
      enqueue(message, before, std::move(source));
      done = part.data() + part.size();
      return true;
    });
  }
  if (done != text.data() + text.size()) enqueue(message, text.substr(done - text.data()), {});
}

void Stage::enqueue(size_t message, std::string_view before, Tokens source) {
  queued_tokens_ += source.size();
  queue_.push_back({message, std::string(before), std::move(source)});
}

std::vector<Part> Stage::run_batch() {
  std::vector<Part> parts;
  std::vector<Tokens> sources;
  std::vector<size_t> part_of_source;
  for (size_t tokens = 0; !queue_.empty() && tokens * options_.beam < kBatchTokens; queue_.pop_front()) {
    Waiting& waiting = queue_.front();
    parts.push_back({.message = waiting.message, .text = std::move(waiting.before)});
    if (waiting.source.empty()) continue;
    tokens += waiting.source.size();
    queued_tokens_ -= waiting.source.size();
    sources.push_back(std::move(waiting.source));
    part_of_source.push_back(parts.size() - 1);
  }
  if (sources.empty()) return parts;

  auto found = beam_search(model_.model().network(), model_.architecture(), sources, options_.beam);
  for (size_t s = 0; s < sources.size(); ++s) {
    Hypothesis& best = found[s].front();
    Part& part = parts[part_of_source[s]];
    part.text += model_.target_text(best.tokens);
    part.tokens = std::move(best.tokens);
    part.log_probability = best.log_probability;
  }
  return parts;
}

}  // namespace sotto
