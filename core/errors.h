// What the engine throws on bad input. Each message names the cause, and the engine stays usable afterwards.
#pragma once

#include <stdexcept>

namespace sotto {

/// A pack or an index of packs is malformed, or newer than this engine.
struct PackError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// No pack translates between the two languages.
struct LanguageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// An input or an option is past a stated limit.
struct LimitError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Someone else's model files cannot become a pack.
struct ImportError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace sotto
