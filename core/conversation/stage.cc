#include "core/conversation/stage.h"

#include <cmath>

#include "core/conversation/drafting/attempts.h"
#include "core/conversation/drafting/shown_context.h"
#include "core/text/numbers.h"
#include "core/text/sentences.h"
#include "core/text/spans.h"
#include "core/text/words.h"

namespace sotto {
namespace {

/// Small models were trained on few sentences that are longer, and start to drop clauses.
constexpr size_t kMaxSentenceTokens = 128;
/// Longer text is cut without first counting its tokens.
constexpr size_t kMaxSentenceBytes = 1024;

/// A message with no words is returned as it is, except for what would otherwise be misread.
void keep_as_typed(Masked& message) {
  for (Span& span : message.spans) {
    const bool is_numeric = span.kind != Span::kTerm && span.source.find_first_of("0123456789") != std::string::npos;
    if (is_numeric && !is_ambiguous(span.source)) span.target = span.source;
  }
}

}  // namespace

void Stage::push(size_t index, const Message& message, std::span<const Terms* const> terms,
                 const Recollection* memory) {
  const DirectedModel& model = models_->forward;
  if (options_.raw) return enqueue({{index}, within_limit(model.source_tokens(message.text))});

  const Side from = model.from();
  Masked masked = mask(message.text, {from.language, model.to().language, &from.vocabulary, terms});
  const std::vector<Sentence> sentences = split_sentences(masked.text, from.language);
  if (sentences.empty()) keep_as_typed(masked);
  for (Span& span : masked.spans) span.kind = span.kind == Span::kTerm && !is_last_ ? Span::kThing : span.kind;

  const char* done = masked.text.data();
  const auto part_until = [&](const char* gap_end, const char* end) {
    Part part{index, masked.slice({done, gap_end}).with(&Span::target)};
    if (done != masked.text.data() && end != gap_end && (part.before.empty() || part.before == " ")) {
      part.before = model.to().language.spaces ? " " : "";
    }
    for (const Span& span : masked.slice({done, is_last_ ? done : end}).spans) {
      if (span.kind == Span::kThing && count_characters(span.target) <= kMaxTermLength)
        part.kept.push_back(span.target);
    }
    done = end;
    return part;
  };

  ShownContext context(model, message.context);
  const auto chooser = std::make_shared<Chooser>(*models_, message, options_, is_last_);
  if (!message.candidates.empty() && !sentences.empty()) {
    auto draft = std::make_shared<Draft>(masked, model, context.tokens(masked.text));
    return enqueue({{index}, within_limit(draft->input()), std::move(draft), chooser});
  }
  for (const auto& [sentence, missing_mark] : sentences) {
    split_long(sentence, from.language, [&](std::string_view piece) {
      if (!has_letter(piece)) return true;
      if (piece.size() > kMaxSentenceBytes) return false;
      const char mark = piece.end() == sentence.end() ? missing_mark : '\0';
      auto draft = std::make_shared<Draft>(masked.slice(piece), model, context.tokens(piece), Wording{mark});
      if (draft->source().size() > kMaxSentenceTokens || draft->stand_in_count() > kMaxStandIns) return false;
      if (piece.end() != sentences.back().text.end()) context.add(draft->sentence());

      Recalled recalled = memory ? memory->recall(draft->sentence().with(&Span::source)) : Recalled();
      Part part = part_until(piece.data(), piece.data() + piece.size());
      if (mark != 0 && !(recalled.is_exact && ends_with_mark(recalled.translation))) part.after = mark;
      enqueue({std::move(part), recalled.is_exact ? Tokens() : draft->input(), draft, chooser, std::move(recalled)});
      return true;
    });
  }
  const char* end = masked.text.data() + masked.text.size();
  if (done != end) enqueue({part_until(end, end)});
}

std::vector<const Draft*> Stage::drafts() const {
  std::vector<const Draft*> drafts;
  for (const Waiting& waiting : queue_) {
    if (waiting.draft) drafts.push_back(waiting.draft.get());
  }
  return drafts;
}

bool Stage::fills_batch(size_t tokens) const {
  return tokens * std::max(options_.beam, effort_of(options_.quality).batch_share) >= kBatchTokens;
}

void Stage::enqueue(Waiting waiting) {
  queued_tokens_ += waiting.source.size();
  queue_.push_back(std::move(waiting));
}

std::vector<Part> Stage::run_batch() {
  std::vector<Waiting*> batch;
  size_t count = 0;
  for (size_t tokens = 0; count < queue_.size() && !fills_batch(tokens); ++count) {
    if (queue_[count].draft || !queue_[count].source.empty()) batch.push_back(&queue_[count]);
    tokens += queue_[count].source.size();
  }
  if (!batch.empty()) options_.raw ? translate_raw(batch) : translate(batch);

  std::vector<Part> parts;
  for (; parts.size() < count; queue_.pop_front()) {
    queued_tokens_ -= queue_.front().source.size();
    parts.push_back(std::move(queue_.front().part));
  }
  return parts;
}

void Stage::translate_raw(std::span<Waiting* const> batch) const {
  const DirectedModel& model = models_->forward;
  std::vector<Tokens> sources;
  for (const Waiting* waiting : batch) sources.push_back(waiting->source);
  const auto found = beam_search(model.model().network(), model.architecture(), sources, options_.beam);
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
  Search search(drafts, options_.first_beam(), options_.quality != Quality::kFast);
  size_t next = 0;
  for (Waiting* waiting : batch) {
    auto& [part, source, draft, chooser, recalled] = *waiting;
    if (recalled.is_exact) {
      part.decision = chooser->accept(draft->sentence().with(&Span::source), recalled.translation);
    } else {
      part.decision =
          chooser->choose(*draft, *search.decoder, search.starts[next], std::move(search.attempts[next]), recalled);
      ++next;
    }
  }
}

}  // namespace sotto
