// Untrained models of a few kilobytes, in each family's own files, so that most mutations hit structure and not
// weights.
#pragma once

#include "tests/core/fixtures.h"
#include "tests/fuzz/bundle.h"

namespace sotto::fuzz {

/// Stands for a model.safetensors with this header. Its length and its numbers are added when it is written, so a
/// mutation may change its size.
inline const std::string kSafetensorsHeader = "header.json";
inline const std::string kFirefoxShortlist = "lex.ende.bin";

/// A folder of tests/fixtures/checkpoints.
Files micro_marian(const std::string& form);
/// `flan` is gated and untied, and has a tokenizer.json.
Files micro_t5(bool flan);
/// `recurrent` has an SSRU, 8-bit weights and a shortlist. The other has attention, floats and two vocabularies.
Files micro_firefox(bool recurrent);

/// Can write every stand-in, which the trained fixtures cannot.
const Vocabulary& ascii_vocabulary();

/// Throws ImportError.
Imported import_files(const Files& files);

/// Translates and scores with a loaded pack, which may only fail with a typed error.
void use_pack(Engine& engine, const Leg& leg);

}  // namespace sotto::fuzz
