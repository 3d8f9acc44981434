// A pack's table of contents. docs/packs.md describes the format.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/errors.h"
#include "core/pack/architecture.h"

namespace sotto {

template <class Error>
class Fields;

inline constexpr int kPackFormat = 1;
inline constexpr size_t kMaxPackBytes = size_t{1} << 30;

struct Direction {
  std::string from;
  std::string to;
  std::string prompt;             ///< Text that goes before the source.
  Token prompt_token = kNoToken;  ///< A token that goes before the source.
  bool fallback = false;          ///< The model was not made for this direction, so any other pack is preferred.
};

/// The context that a model was trained on: the token that marks each kind, or kNoToken.
struct ContextTokens {
  Token turn = kNoToken;
  Token category = kNoToken;
  Token description = kNoToken;
  Token informal = kNoToken;
  size_t turn_tokens = 0;  ///< The most that all turns take together.

  static constexpr std::pair<const char*, Token ContextTokens::*> kMarkers[] = {
      {"turn", &ContextTokens::turn},
      {"category", &ContextTokens::category},
      {"description", &ContextTokens::description},
      {"informal", &ContextTokens::informal}};
};

enum class TensorType : uint8_t { kInt8, kFloat32, kUint32, kUint16, kBytes };

struct Tensor {
  std::string name;
  TensorType type = TensorType::kBytes;
  size_t rows = 1;
  size_t columns = 0;

  /// With its padding and, for int8, its scales. The next tensor starts straight after.
  uint64_t bytes() const;
};

struct Shard {
  std::string file;
  size_t bytes = 0;
  std::string sha256;
};

struct Manifest {
  std::string name;
  std::string licence;
  std::string credit;
  std::vector<Direction> directions;
  Architecture architecture;
  ContextTokens context;
  std::vector<Tensor> tensors;  ///< In the order of their bytes.
  std::vector<Shard> shards;    ///< Joined, these are the tensors.

  /// Bounds every size, so a pack can be allocated and indexed on the word of the result. Throws PackError.
  static Manifest parse(std::string_view json, std::string_view file);
  std::string to_json() const;

  size_t bytes() const;
};

/// Throws if the file's format version is not ours.
void check_format(const Fields<PackError>& file);
/// The field's text, if it is safe as the name of a file or folder.
std::string read_file_name(const Fields<PackError>& fields, const std::string& key);
std::vector<Direction> read_directions(const Fields<PackError>& pack);
ContextTokens read_context(const Fields<PackError>& pack, const Architecture& architecture);

}  // namespace sotto
