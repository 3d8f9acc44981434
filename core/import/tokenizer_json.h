#pragma once

#include <filesystem>
#include <string>

namespace sotto {

/// Rebuilds the SentencePiece model of a unigram tokenizer.json, which is all that `transformers` 5 saves for T5.
/// Throws ImportError.
std::string sentencepiece_from_tokenizer_json(const std::filesystem::path& path);

}  // namespace sotto
