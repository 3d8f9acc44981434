#include "core/import/tables.h"

namespace sotto {

void copy_tables(Checkpoint& checkpoint, const std::string& prefix, bool tied_output, const Architecture& architecture,
                 PackWriter& pack) {
  std::vector<float> previous;
  const auto copy = [&](const std::string& from, const std::string& to, size_t rows) {
    if (previous.size() == rows * architecture.width && !checkpoint.has(from)) return;
    std::vector<float> table = checkpoint.read(from, rows, architecture.width);
    if (table != previous) pack.add_weights(to, table, architecture.width);
    previous = std::move(table);
  };
  // A file keeps only one of the names of a tied table, and which one has changed between versions.
  std::string first = prefix + "shared.weight";
  for (const std::string& name : {prefix + "encoder.embed_tokens.weight", prefix + "shared.weight",
                                  prefix + "decoder.embed_tokens.weight", std::string("lm_head.weight")}) {
    if (!checkpoint.has(name)) continue;
    first = name;
    break;
  }
  copy(first, "encoder.embedding", architecture.source_vocabulary);
  copy(prefix + "decoder.embed_tokens.weight", "decoder.embedding", architecture.target_vocabulary);
  if (!tied_output) copy("lm_head.weight", "output", architecture.target_vocabulary);
}

}  // namespace sotto
