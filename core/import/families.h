// The importer of each family of models.
#pragma once

#include <filesystem>
#include <vector>

#include "core/import/file.h"
#include "core/import/import.h"
#include "core/import/model_card.h"

namespace sotto {

struct ImportJob {
  std::filesystem::path folder;
  const ImportOptions& options;
  const ImportHost& host;
  ModelCard card;
  /// What `sotto-tools` wrote into config.json: the directions, the context and the credit. Null for other models.
  Json tuned = nullptr;

  /// Starts the pack. The licence and the maker that a family usually has stand in where the model names none.
  PackWriter start(const Architecture& architecture, std::vector<Direction> directions,
                   const std::string& usual_licence = "unknown", const std::string& maker = "") const;
};

Manifest import_t5(const ImportJob& job, const ConfigFields& config);
Manifest import_marian(const ImportJob& job, const ConfigFields& config);
Manifest import_firefox(const ImportJob& job);

/// The folder's files whose names have this start and this end, in order.
std::vector<std::filesystem::path> find_files(const std::filesystem::path& folder, std::string_view start,
                                              std::string_view end);

/// A SentencePiece file, once it has loaded and proved to have at most, or `exactly`, `rows` pieces.
std::string checked_vocabulary(std::string model, const std::string& file, size_t rows, bool exactly = false);

/// The activation that Hugging Face and Marian call `name`.
Activation activation_named(std::string_view name, std::string_view file);

}  // namespace sotto
