#pragma once

#include "core/import/families.h"

namespace sotto {

/// The directions of an OPUS-MT model. Its tokenizer names a language or a family on each side. The members of a
/// source family are in the model card, and each possible target has a piece such as ">>deu<<".
std::vector<Direction> marian_directions(const ImportJob& job, const std::vector<std::string>& pieces);

}  // namespace sotto
