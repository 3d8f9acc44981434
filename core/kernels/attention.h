// Multi-head attention of one query. Keys and values are lists of rows that may lie anywhere, so hypotheses share
// their common prefix and a beam is never copied or reordered.
#pragma once

#include <span>
#include <vector>

#include "core/kernels/matrix.h"

namespace sotto {

struct AttentionShape {
  size_t heads = 0;
  size_t head_size = 0;
  float scale = 1;  ///< Multiplies each product of a query and a key.
};

/// What a query attends to, in order of position.
struct AttentionMemory {
  std::vector<const float*> keys;
  std::vector<const float*> values;

  void clear() {
    keys.clear();
    values.clear();
  }
  void add(const float* key, const float* value) {
    keys.push_back(key);
    values.push_back(value);
  }
};

/// A bias for each head that depends on how far a key lies from the query.
struct RelativeBias {
  std::span<const float> table;  ///< [2 * reach + 1, padded(heads)], from key - query = -reach. Empty for none.
  size_t query_position = 0;
};

/// `scratch` is working memory that calls can share. `out` is a padded row.
void attend(const AttentionShape& shape, std::span<const float> query, const AttentionMemory& memory,
            const RelativeBias& bias, Rows& scratch, std::span<float> out);

}  // namespace sotto
