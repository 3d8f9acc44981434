// The weights of a Hugging Face folder, in whichever files they come. Tensors are read one at a time.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/import/file.h"

namespace sotto {

enum class NumberType : uint8_t { kFloat32, kFloat16, kBfloat16, kOther };

/// Where a tensor lies.
struct StoredTensor {
  std::shared_ptr<File> file;
  NumberType type = NumberType::kOther;
  uint64_t offset = 0;  ///< In bytes.
  std::vector<uint64_t> shape;
  std::vector<uint64_t> strides;  ///< In values. Empty for row after row.
};
using StoredTensors = std::map<std::string, StoredTensor>;

/// Takes the fraction of the work that is done.
using Progress = std::function<void(double)>;

class Checkpoint {
 public:
  /// Safetensors if there are any, else PyTorch's own format; one file or several. Throws ImportError.
  Checkpoint(const std::filesystem::path& folder, Progress progress);

  bool has(const std::string& name) const { return tensors_.contains(name); }

  /// A matrix, or with one row also a vector. Throws ImportError if it is missing, not finite or of another shape.
  std::vector<float> read(const std::string& name, size_t rows, size_t columns);

 private:
  StoredTensors tensors_;
  Progress progress_;
  size_t read_count_ = 0;
};

}  // namespace sotto
