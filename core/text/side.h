// What a model reads, or what it writes.
#pragma once

#include "core/text/language.h"
#include "core/text/vocabulary.h"

namespace sotto {

struct Side {
  const Language& language;
  const Vocabulary& vocabulary;
};

}  // namespace sotto
