// Translations that somebody approved: the owner's replies, and a shopper's corrections.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "core/conversation/context/message.h"
#include "core/conversation/context/parallel_rows.h"
#include "core/text/masked.h"

namespace sotto {

inline constexpr size_t kMaxReplyLength = 5000;  ///< Characters.

struct Recalled {
  std::string translation;
  /// The share of words that its source has in common with the text. 0 if nothing was recalled.
  float nearness = 0;
  bool is_exact = false;  ///< It can be used as it is.
};

/// The approved translations of one direction.
class Memory {
 public:
  Memory(const Language& from, const Language& to) : from_(from), to_(to) {}

  /// Adds its sentences too, if both sides have as many. The first entry for a text wins.
  void add(std::string_view source, std::string_view translation);
  bool empty() const { return entries_.empty(); }

  /// An entry that differs only in letter case, spacing, a full stop and the values of its spans, which the translation
  /// then gets. It is not exact if it addresses the reader in another form than `address`, unless that is only the
  /// default and there is no other.
  Recalled recall(std::string_view text, WantedAddress address) const;
  /// The entry that has most words in common with `text`, if that is enough. It reads them all.
  Recalled nearest(std::string_view text) const;

 private:
  struct Entry {
    std::vector<Span> spans;
    std::vector<size_t> words;  ///< Their hashes, in rising order.
    std::string translation;
  };
  void add(const Masked& source, std::string translation);
  std::optional<std::string> refill(const Entry& entry, const std::vector<Span>& spans) const;
  /// Also true if `translation` addresses nobody.
  bool has_form(std::string_view translation, Address wanted, std::string_view source) const;
  bool may_have(std::string_view text) const;

  const Language& from_;
  const Language& to_;
  std::vector<Entry> entries_;
  std::multimap<std::string, size_t> by_wording_;
};

/// The owner's replies in all of the shop's languages.
class Replies {
 public:
  /// Throws LimitError.
  Replies(const std::vector<std::string>& languages, std::vector<ParallelRows::Row> rows)
      : rows_(languages, std::move(rows), kMaxReplyLength) {}

  /// Built on first use.
  std::shared_ptr<const Memory> memory(std::string_view from, std::string_view to) const;

 private:
  ParallelRows rows_;
  mutable std::map<std::string, std::shared_ptr<const Memory>> directions_;
};

/// What is remembered for one message: its conversation's corrections, and then the owner's replies.
class Recollection {
 public:
  /// `replies` may be null.
  Recollection(const Context& context, const Language& from, const Language& to, std::shared_ptr<const Memory> replies);

  /// `or_near` also asks for Memory::nearest.
  Recalled recall(std::string_view text, bool or_near) const;

 private:
  Memory corrections_;
  std::shared_ptr<const Memory> replies_;
  WantedAddress address_;
};

}  // namespace sotto
