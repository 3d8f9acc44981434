#include "core/conversation/drafting/drafter.h"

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
    const bool is_numeric = span.source.find_first_of("0123456789") != std::string::npos;
    if (span.kind != Span::kTerm && is_numeric && !is_ambiguous(span.source)) span.target = span.source;
  }
}

void make_terms_things(Masked& message) {
  for (Span& span : message.spans) span.kind = span.kind == Span::kTerm ? Span::kThing : span.kind;
}

std::vector<std::string> things_in(const Masked& text) {
  std::vector<std::string> things;
  for (const Span& span : text.spans) {
    if (span.kind == Span::kThing && count_characters(span.target) <= kMaxTermLength) things.push_back(span.target);
  }
  return things;
}

}  // namespace

Masked Drafter::protect(std::string_view text, const TermLists& lists) const {
  std::vector<const Terms*> terms;
  for (const auto& list : lists) terms.push_back(list.get());
  return mask(text, {model_.from().language, model_.to().language, &model_.from().vocabulary, terms});
}

std::unique_ptr<Draft> Drafter::draft(Masked sentence, char missing_mark) const {
  Tokens context = context_.tokens(sentence.text);
  auto draft = std::make_unique<Draft>(std::move(sentence), model_, std::move(context), Wording{missing_mark});
  const bool fits = draft->source().size() <= kMaxSentenceTokens && draft->stand_in_count() <= kMaxStandIns;
  return fits ? std::move(draft) : nullptr;
}

std::vector<Segment> Drafter::split(std::string_view text, const TermLists& terms) {
  const Language& from = model_.from().language;
  Masked masked = protect(text, terms);
  const std::vector<Sentence> sentences = split_sentences(masked.text, from);
  if (sentences.empty()) keep_as_typed(masked);
  if (!reaches_reader_) make_terms_things(masked);

  std::vector<Segment> segments;
  std::string_view rest = masked.text;
  const auto cut_after = [&](std::string_view sentence) -> Segment& {
    Segment segment{masked.slice({rest.begin(), sentence.begin()}).with(&Span::target)};
    if (has_begun_ && !sentence.empty() && (segment.before.empty() || segment.before == " ")) {
      segment.before = model_.to().language.spaces ? " " : "";
    }
    if (!reaches_reader_) segment.kept = things_in(masked.slice({rest.begin(), sentence.end()}));
    rest = {sentence.end(), rest.end()};
    return segments.emplace_back(std::move(segment));
  };

  for (const auto& [sentence, missing_mark] : sentences) {
    split_long(sentence, from, [&](std::string_view part) {
      if (!has_letter(part)) return true;
      if (part.size() > kMaxSentenceBytes) return false;
      const char mark = part.end() == sentence.end() ? missing_mark : '\0';
      std::unique_ptr<Draft> drafted = draft(masked.slice(part), mark);
      if (!drafted) return false;
      context_.add(drafted->typed());
      Segment& segment = cut_after(part);
      segment.draft = std::move(drafted);
      segment.missing_mark = mark;
      has_begun_ = true;
      return true;
    });
  }
  if (!rest.empty()) cut_after(rest.substr(rest.size()));
  return segments;
}

std::vector<Segment> Drafter::whole(std::string_view text, const TermLists& terms) const {
  // Finding stand-ins is only quick for a sentence.
  within_limit(model_.source_tokens(text));
  const Masked masked = protect(text, terms);
  std::vector<Segment> all;
  if (split_sentences(masked.text, model_.from().language).empty()) return all;
  all.push_back({"", std::make_unique<Draft>(masked, model_, context_.tokens(masked.text))});
  return all;
}

}  // namespace sotto
