#include "core/text/markup.h"

#include <algorithm>

#include "core/text/words.h"

namespace sotto {
namespace {

/// Deeper markup is neither paired nor taken off, which keeps time linear.
constexpr size_t kMaxNesting = 8;
/// "Dear <name>, your <item> ships <date>" is a sentence. More strays than there are letters to stand in for them, each
/// within a few words of the last, are none.
constexpr size_t kMostStrays = 4;
constexpr size_t kStrayReachBytes = 32;

/// What an opening and its closing have in common.
std::string element_of(const Span& span) {
  static const Pattern name(R"((?: </? )? ([\w-]++ | [*~]))");
  const auto match = name.at(span.source);
  return match ? fold((*match)[1]) : "[";
}

/// For each span, the index of its partner, or its own.
std::vector<size_t> find_partners(const std::vector<Span>& spans) {
  std::vector<size_t> partners(spans.size());
  std::vector<size_t> open;
  for (size_t i = 0; i < spans.size(); ++i) {
    partners[i] = i;
    if (spans[i].kind == Span::kOpen) open.push_back(i);
    if (spans[i].kind != Span::kClose) continue;
    const std::string element = element_of(spans[i]);
    for (size_t depth = open.size(); depth > 0 && depth + kMaxNesting > open.size(); --depth) {
      if (element_of(spans[open[depth - 1]]) != element) continue;
      std::swap(partners[i], partners[open[depth - 1]]);
      open.resize(depth - 1);
      break;
    }
  }
  return partners;
}

void divide_at_dense_strays(Masked& masked) {
  std::vector<Span*> run;
  for (Span& span : masked.spans) {
    if (!span.is_markup() || span.pair != 0) continue;
    if (!run.empty() && span.at > run.back()->at + kStrayReachBytes) run.clear();
    run.push_back(&span);
    if (run.size() <= kMostStrays) continue;
    for (Span* stray : std::span(run).last(kMostStrays + 1)) masked.change_kind(*stray, Span::kDivider);
  }
}

}  // namespace

Masked with_paired_markup(Masked masked) {
  std::vector<Span>& spans = masked.spans;
  if (std::ranges::none_of(spans, &Span::is_markup)) return masked;
  const std::vector<size_t> partners = find_partners(spans);
  for (size_t i = 0; i < spans.size(); ++i) spans[i].pair = partners[i] == i ? 0 : std::min(i, partners[i]) + 1;

  const auto touches_last = [&](size_t i) { return i > 0 && spans[i].at == spans[i - 1].at + kMarkerBytes; };
  const auto joins_last = [&](size_t i) {
    if (!spans[i].is_markup() || !touches_last(i)) return false;
    if (spans[i].kind != spans[i - 1].kind) return partners[i] == i - 1;
    if (spans[i].pair == 0 || spans[i - 1].pair == 0) return spans[i].pair == spans[i - 1].pair;
    return partners[i - 1] == partners[i] + 1 && touches_last(partners[i - 1]);
  };
  Masked joined;
  size_t done = 0;
  for (size_t i = 0; i < spans.size(); done = spans[i++].at + kMarkerBytes) {
    joined.text.append(masked.text, done, spans[i].at - done);
    if (!joins_last(i)) {
      joined.append(spans[i]);
      continue;
    }
    Span& last = joined.spans.back();
    last.source += spans[i].source;
    last.target += spans[i].target;
    // An empty element, such as an icon, needs no partner any more.
    last.pair = last.kind == spans[i].kind ? std::min(last.pair, spans[i].pair) : 0;
  }
  joined.text.append(masked.text, done);
  divide_at_dense_strays(joined);
  return joined;
}

std::string_view without_outer_markup(std::string_view text) {
  static const Pattern markup(with_markers("({open}) | {close}"));
  static const Pattern edges(with_markers(R"((\h*+ {open} \h*+)? .*? ( (?<! \h ) \h*+ {close} [.!?:]*+ )? $)"));
  for (size_t layer = 0; layer < kMaxNesting && markup.find(text); ++layer) {
    const Pattern::Match match = edges.at(text).value();
    const std::string_view inner = text.substr(match[1].size(), text.size() - match[1].size() - match[2].size());
    int depth = 0;
    int lowest = 0;
    for (auto mark = markup.find(inner); mark; mark = markup.find(inner, mark->end())) {
      lowest = std::min(lowest, depth += (*mark)[1].empty() ? -1 : 1);
    }
    const size_t size = text.size();
    if (lowest == 0) text.remove_prefix(match[1].size());
    if (depth == lowest) text.remove_suffix(match[2].size());
    if (text.size() == size) break;
  }
  return text;
}

bool keeps_nesting(std::span<const MarkupPlace> markup) {
  std::vector<size_t> partners(markup.size());
  for (size_t i = 0; i < markup.size(); ++i) {
    partners[i] = i;
    const size_t first = std::ranges::find(markup, markup[i].pair, &MarkupPlace::pair) - markup.begin();
    if (markup[i].pair != 0) std::swap(partners[i], partners[first]);
  }
  for (size_t i = 0; i < markup.size(); ++i) {
    const size_t at = markup[i].at;
    const size_t closed_at = partners[i] > i ? markup[partners[i]].at : kNowhere;
    for (size_t k = 0; k < markup.size() && at != kNowhere; ++k) {
      const bool side_by_side =
          partners[i] != i && partners[k] != k && std::max(i, partners[i]) < std::min(k, partners[k]);
      if (k > i && markup[k].at < at && !side_by_side) return false;
      const bool is_enclosed = closed_at != kNowhere && at < markup[k].at && markup[k].at < closed_at;
      if (is_enclosed && (k < i || k > partners[i])) return false;
    }
  }
  return true;
}

}  // namespace sotto
