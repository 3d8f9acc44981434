// The three tables of a Hugging Face encoder-decoder, of which any may be another under a second name.
#pragma once

#include "core/import/checkpoint.h"
#include "core/pack/writer.h"

namespace sotto {

/// Writes the two embeddings and the output layer, leaving out each that equals the one before it.
/// `prefix` starts the checkpoint's names for the embeddings. With `tied_output`, a stored output layer is not read.
void copy_tables(Checkpoint& checkpoint, const std::string& prefix, bool tied_output, const Architecture& architecture,
                 PackWriter& pack);

}  // namespace sotto
