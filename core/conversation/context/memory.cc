#include "core/conversation/context/memory.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "core/rerank/address_wish.h"
#include "core/text/sentences.h"
#include "core/text/spans.h"
#include "core/text/words.h"

namespace sotto {
namespace {

constexpr float kLeastNearness = 0.6F;

std::string wording_of(std::string_view masked) {
  static const Pattern spacing(R"(^ \s++ | (?<! [.\s] ) [.\s]++ $ | (\s++))");
  return spacing.substitute(fold(masked), "${1:+ }");
}

std::vector<size_t> words_of(std::string_view masked) {
  std::vector<size_t> words;
  for (const std::string_view word : split_words(masked)) {
    const size_t hash = std::hash<std::string>()(fold(word));
    words.insert(std::ranges::upper_bound(words, hash), hash);
  }
  return words;
}

/// Dice's coefficient.
float nearness_of(const std::vector<size_t>& one, const std::vector<size_t>& other) {
  size_t shared = 0;
  for (size_t i = 0, k = 0; i < one.size() && k < other.size();) {
    const size_t least = std::min(one[i], other[k]);
    shared += one[i] == other[k];
    i += one[i] == least;
    k += other[k] == least;
  }
  return shared == 0 ? 0 : static_cast<float>(2 * shared) / static_cast<float>(one.size() + other.size());
}

}  // namespace

void Memory::add(const Masked& source, std::string translation) {
  if (!has_letter(source.text) || translation.empty()) return;
  by_wording_.emplace(wording_of(source.text), entries_.size());
  entries_.push_back({source.spans, words_of(source.text), std::move(translation)});
}

void Memory::add(std::string_view source, std::string_view translation) {
  const Masked masked = mask(source, {from_, to_});
  add(masked, std::string(translation));

  const std::vector<Sentence> sentences = split_sentences(masked.text, from_);
  if (sentences.empty() || sentences[0].text.size() == masked.text.size()) return;
  const Masked target = mask(translation, {to_, to_});
  const std::vector<Sentence> translated = split_sentences(target.text, to_);
  for (size_t i = 0; i < sentences.size() && sentences.size() == translated.size(); ++i) {
    add(masked.slice(sentences[i].text), target.slice(translated[i].text).with(&Span::source));
  }
}

/// Nothing if a span has changed whose place in the translation is not certain.
std::optional<std::string> Memory::refill(const Entry& entry, const std::vector<Span>& spans) const {
  Masked translation = mask(entry.translation, {to_, from_});
  std::vector<Span> filled = translation.spans;
  for (size_t i = 0; i < spans.size(); ++i) {
    const Span& old = entry.spans[i];
    if (spans[i].source == old.source) continue;
    const auto is_old = [&](const Span& span) { return span.source == old.source || is_translation_of(span, old); };
    const auto place = std::ranges::find_if(translation.spans, is_old);
    if (std::ranges::count_if(translation.spans, is_old) != 1) return std::nullopt;
    if (std::ranges::count(entry.spans, old.source, &Span::source) != 1) return std::nullopt;
    filled[place - translation.spans.begin()].source = spans[i].target;
  }
  translation.spans = std::move(filled);
  return translation.with(&Span::source);
}

bool Memory::may_have(std::string_view text) const { return !empty() && count_characters(text) <= kMaxReplyLength; }

Recalled Memory::nearest(std::string_view typed) const {
  if (!may_have(typed)) return {};
  const Masked text = mask(typed, {from_, to_});
  const std::vector<size_t> words = words_of(text.text);
  const Entry* best = nullptr;
  float most = kLeastNearness;
  for (const Entry& entry : entries_) {
    const float nearness = nearness_of(words, entry.words);
    if (nearness > most) std::tie(best, most) = std::pair(&entry, nearness);
  }
  if (!best) return {};
  const bool has_same_spans = std::ranges::equal(best->spans, text.spans, {}, &Span::kind, &Span::kind);
  return {has_same_spans ? refill(*best, text.spans).value_or(best->translation) : best->translation, most};
}

bool Memory::has_form(std::string_view translation, Address wanted, std::string_view source) const {
  const Address form = address_in(translation, to_);
  if (form != Address::kNone) return form == wanted;
  // "Ihre Bestellung" may be "her order". Only the source tells.
  return wanted != Address::kInformal || !AddressWish(wanted, source, from_, to_, {}).is_broken_by(translation);
}

Recalled Memory::recall(std::string_view text, WantedAddress address) const {
  if (!may_have(text)) return {};
  const Masked masked = mask(text, {from_, to_});
  Recalled other_form;
  const auto [first, last] = by_wording_.equal_range(wording_of(masked.text));
  for (auto match = first; match != last; ++match) {
    const Entry& entry = entries_[match->second];
    const bool fits = has_form(entry.translation, address.form, text);
    if (!fits && other_form.nearness > 0) continue;
    std::optional<std::string> translation = refill(entry, masked.spans);
    if (!translation) continue;
    if (fits) return {std::move(*translation), 1, true};
    other_form = {std::move(*translation), 1, address.is_default};
  }
  return other_form;
}

std::shared_ptr<const Memory> Replies::memory(std::string_view from, std::string_view to) const {
  std::shared_ptr<const Memory>& known = directions_[fmt::format("{} {}", from, to)];
  if (known) return known;
  auto memory = std::make_shared<Memory>(Language::of(from), Language::of(to));
  rows_.for_each_pair(from, to,
                      [&](const std::string& reply, const std::string& target) { memory->add(reply, target); });
  return known = std::move(memory);
}

Recollection::Recollection(const Context& context, const Language& from, const Language& to,
                           std::shared_ptr<const Memory> replies)
    : corrections_(from, to), replies_(std::move(replies)) {
  for (const Turn& turn : context.turns | std::views::reverse) {
    if (!turn.corrected || &Language::of(turn.language) != &from) continue;
    const size_t length = std::max(count_characters(turn.text), count_characters(turn.translation));
    if (length <= kMaxReplyLength) corrections_.add(turn.text, turn.translation);
  }
  if (replies_ || !corrections_.empty()) address_ = context.address_for(to);
}

Recalled Recollection::recall(std::string_view text, bool or_near) const {
  const auto ask = [&](const Memory& memory) {
    const Recalled same = memory.recall(text, address_);
    return same.nearness == 0 && or_near ? memory.nearest(text) : same;
  };
  Recalled corrected = ask(corrections_);
  if (corrected.is_exact || !replies_) return corrected;
  const Recalled approved = ask(*replies_);
  return approved.is_exact || approved.nearness > corrected.nearness ? approved : corrected;
}

}  // namespace sotto
