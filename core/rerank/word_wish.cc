#include "core/rerank/word_wish.h"

#include <algorithm>

namespace sotto {
namespace {

/// Of a compound's parts, in bytes.
constexpr size_t kShortestPart = 3;
constexpr size_t kShortestLastPart = 4;

/// The word, and each end of it that could be a word.
std::vector<std::string_view> ends_of(std::string_view word) {
  std::vector<std::string_view> ends = {word};
  for (size_t at = kShortestPart; at + kShortestLastPart <= word.size(); ++at) {
    if (static_cast<unsigned char>(word[at]) >> 6 != 0b10) ends.push_back(word.substr(at));
  }
  return ends;
}

}  // namespace

bool is_part_of(std::string_view word, std::string_view compound) {
  return std::ranges::any_of(ends_of(compound), [&](std::string_view end) { return is_same_word(word, end); });
}

void guard_senses(std::span<Candidate> pool, const Language& language) {
  if (!language.capital_nouns) return;
  const Candidate& first = pool[0];
  const std::string_view text = first.written;
  // The first word has its capital in any case.
  const std::vector<std::string> chosen = likely_nouns(text.substr(std::min(text.find(' '), text.size())), language);
  for (Candidate& other : pool.subspan(1)) {
    const bool keeps_them = has_words(content_words(other.written, language), chosen);
    const bool is_asked_for = other.features[kReaderTerm] > first.features[kReaderTerm] ||
                              other.features[kProduct] > first.features[kProduct];
    if (!keeps_them && !is_asked_for) other.features[kSense] = -1;
  }
}

WordWish::WordWish(std::string_view source, const Language& from, const Language& to, const Exchanges& earlier,
                   std::vector<std::string> product)
    : to_(to), earlier_(earlier), source_(content_words(source, from)), product_(std::move(product)) {
  std::vector<bool> is_shared(source_.size());
  for (const Exchange& turn : earlier) {
    if (!turn.by_reader) continue;
    bool is_related = false;
    for (size_t i = 0; i < source_.size(); ++i) {
      // Only the latest turn that has a word tells what the reader calls it now.
      if (is_shared[i] || !has_word(turn.source_words, source_[i])) continue;
      is_shared[i] = is_related = true;
      ++shared_;
    }
    if (is_related) related_.insert(related_.end(), turn.target_words.begin(), turn.target_words.end());
  }
}

bool WordWish::is_of_product(std::string_view word) const {
  return std::ranges::any_of(product_, [&](const std::string& compound) { return is_part_of(word, compound); });
}

bool WordWish::may_replace(std::string_view word) const {
  const std::vector<std::string> nouns = likely_nouns(word, to_);
  return !nouns.empty() && !has_word(related_, nouns[0]);
}

void WordWish::rate(std::string_view text, Features& features) const {
  for (const std::string& word : content_words(text, to_))
    features[kCopied] += static_cast<float>(std::ranges::count(source_, word));
  size_t terms = 0;
  for (const std::string& word : likely_nouns(text, to_)) {
    terms += has_word(related_, word);
    features[kEcho] += static_cast<float>(
        std::ranges::any_of(earlier_, [&](const Exchange& turn) { return has_word(turn.target_words, word); }));
    if (is_of_product(word)) features[kProduct] = 1;
  }
  features[kReaderTerm] = static_cast<float>(std::min(terms, shared_));
}

std::vector<WordWish::Wanted> WordWish::missing_from(std::string_view text) const {
  Features features = {};
  rate(text, features);
  const std::vector<std::string> present = content_words(text, to_);
  std::vector<Wanted> wanted;
  const auto want = [&](std::string_view word, Feature feature) {
    if (!has_word(present, word)) wanted.push_back({std::string(word), feature});
  };
  if (features[kReaderTerm] < static_cast<float>(shared_)) {
    for (const std::string& word : related_) want(word, kReaderTerm);
  }
  for (const std::string& compound : product_) {
    if (features[kProduct] > 0) break;
    for (const std::string_view end : ends_of(compound)) want(end, kProduct);
  }
  for (const Exchange& turn : earlier_) {
    if (!turn.by_reader) continue;
    for (const std::string& word : turn.target_words) want(word, kEcho);
  }
  return wanted;
}

}  // namespace sotto
