// Turns a folder of someone else's model files into a pack.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "core/pack/writer.h"

namespace sotto {

/// Each text that is left empty is taken from the model's files.
struct ImportOptions {
  std::string name;    ///< The pack's.
  std::string origin;  ///< Where the model came from, for the credit.
  std::string licence;
  std::string from;  ///< With `to`, the one direction that the pack offers.
  std::string to;
};

/// What the importer needs from the program around it.
struct ImportHost {
  ShardStore store;
  std::function<void(double)> progress = [](double) {};
  /// The usual form of a well-formed language tag, such as "de" for "deu". That takes Unicode's locale data.
  std::function<std::string(const std::string&)> canonical_tag = [](const std::string& tag) { return tag; };
};

/// Takes T5, Flan-T5 and Marian in Hugging Face's format, and Firefox's translation models. Throws ImportError.
Manifest import_model(const std::filesystem::path& folder, const ImportOptions& options, const ImportHost& host);

}  // namespace sotto
