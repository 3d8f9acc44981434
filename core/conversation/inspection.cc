#include "core/conversation/inspection.h"

#include <algorithm>

#include "core/conversation/context/message.h"
#include "core/text/sentences.h"
#include "core/text/spans.h"
#include "core/text/words.h"

namespace sotto {

Warnings warnings_for(std::string_view source, std::string_view translation, std::string_view from, std::string_view to,
                      const Terms* terms) {
  check_text(source);
  check_text(translation);
  const SpanRules rules{Language::of(from), Language::of(to), nullptr, {&terms, terms ? 1U : 0U}};
  return Checker(mask(source, rules), rules.from, rules.to).warnings_for(translation);
}

std::string words_to_identify(std::string_view text, std::string_view from, std::string_view to) {
  check_text(text);
  const SpanRules rules{Language::of(from), Language::of(to)};
  if (lean_towards(rules.to, rules.from, folded_words(text)) < 0) return "";

  const Masked masked = mask(text, rules);
  const std::vector<std::string_view> words = split_words(masked.text);
  std::string joined;
  for (const std::string_view word : words) joined.append(joined.empty() ? "" : " ") += word;
  const bool is_long_enough = words.size() >= 3 || !rules.to.spaces;
  return is_long_enough || lean_towards(rules.to, rules.from, folded_words(joined)) > 0 ? joined : "";
}

std::string finished_sentences(std::string_view text, std::string_view language) {
  check_text(text);
  const SpanRules rules{Language::of(language), Language::of(language)};
  const Masked masked = mask(text, rules);
  const std::string_view all = masked.text;

  // Code that is still open may hold anything.
  const auto open_code = std::ranges::find_if(masked.spans, [&](const Span& span) {
    const size_t ticks = std::ranges::count(span.source, '`');
    const bool is_fence = span.source.find("```") != std::string::npos;
    return is_fence ? ticks < 6 : ticks % 2 == 1 && all.find('\n', span.at) == std::string_view::npos;
  });
  const std::string_view closed = all.substr(0, open_code == masked.spans.end() ? all.size() : open_code->at);

  size_t end = closed.rfind('\n') + 1;
  const std::vector<Sentence> sentences = split_sentences(closed.substr(end), rules.from);
  for (size_t i = 1; i < sentences.size(); ++i) {
    if (sentences[i - 1].missing_mark == 0) end = sentences[i].text.data() - all.data();
  }
  return masked.slice(all.substr(0, end)).with(&Span::source);
}

}  // namespace sotto
