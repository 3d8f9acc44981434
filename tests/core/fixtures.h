// The tiny models in tests/fixtures, imported and loaded in memory as the command and the library would.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_exception.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <filesystem>
#include <string>
#include <vector>

#include "core/conversation/engine.h"
#include "core/import/import.h"

/// Checks the type of what `expression` throws, and that its message has `text` in it.
#define CHECK_FAULT(expression, Error, text) \
  CHECK_THROWS_MATCHES(expression, Error, Catch::Matchers::MessageMatches(Catch::Matchers::ContainsSubstring(text)))

namespace sotto {

inline std::filesystem::path fixture(const std::string& name) { return std::filesystem::path(FIXTURES) / name; }

struct Imported {
  explicit Imported(const std::filesystem::path& folder, const ImportOptions& options = {});

  /// Loads the pack under its own name, and returns the leg of its first direction.
  Leg load(Engine& engine) const;
  DirectedModel model() const;

  std::vector<std::vector<std::byte>> shards;
  Manifest manifest;
};

std::vector<Result> finish(Job job);

/// A copy of a fixture that a test may damage. It is deleted afterwards.
class Scratch {
 public:
  /// An empty folder.
  Scratch();
  explicit Scratch(const std::string& name);
  ~Scratch() { std::filesystem::remove_all(folder); }

  std::string read(const std::string& file) const;
  void write(const std::string& file, const std::string& bytes) const;
  void replace(const std::string& file, const std::string& old_bytes, const std::string& new_bytes) const;

  std::filesystem::path folder;
};

}  // namespace sotto
