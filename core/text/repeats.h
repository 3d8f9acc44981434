// Counts repeats among the words or the tokens of one sentence.
#pragma once

#include <algorithm>
#include <span>

namespace sotto {

template <class T>
size_t count_runs(std::span<const T> items, std::span<const T> run) {
  size_t count = 0;
  for (size_t i = 0; i + run.size() <= items.size(); ++i)
    count += std::ranges::equal(items.subspan(i, run.size()), run);
  return count;
}

/// How often the most frequent run of `length` items occurs, and at least 1.
template <class T>
size_t most_repeats(std::span<const T> items, size_t length) {
  size_t most = 1;
  for (size_t i = 0; i + length <= items.size(); ++i)
    most = std::max(most, count_runs(items, items.subspan(i, length)));
  return most;
}

}  // namespace sotto
