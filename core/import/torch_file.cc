#include "core/import/torch_file.h"

#include "core/import/pickle.h"
#include "core/import/zip.h"

namespace sotto {
namespace {

using Kind = PickleValue::Kind;

constexpr std::string_view kTensor = "torch._utils._rebuild_tensor_v2";
constexpr std::string_view kParameter = "torch._utils._rebuild_parameter";
constexpr std::string_view kAllowedNames[] = {kTensor,
                                              kParameter,
                                              "collections.OrderedDict",
                                              "torch.FloatStorage",
                                              "torch.HalfStorage",
                                              "torch.BFloat16Storage",
                                              "torch.LongStorage"};

/// A run of numbers in the file, which several tensors may share.
struct Storage {
  NumberType type = NumberType::kOther;
  size_t item_size = sizeof(int64_t);
  uint64_t offset = 0;  ///< 0 until it is found.
};

Storage storage_of_type(const std::string& name) {
  if (name == "torch.FloatStorage") return {NumberType::kFloat32, 4};
  if (name == "torch.HalfStorage") return {NumberType::kFloat16, 2};
  if (name == "torch.BFloat16Storage") return {NumberType::kBfloat16, 2};
  return {};
}

class TorchFile {
 public:
  explicit TorchFile(const std::filesystem::path& path)
      : file_(std::make_shared<File>(path)), pickle_(*file_, kAllowedNames) {}

  StoredTensors list() {
    if (file_->read_text(2) == "PK") {
      read_archive();
    } else {
      read_legacy();
    }
    StoredTensors tensors;
    for (const auto& [name, call] : calls_) {
      const Storage& storage = storages_.at(storage_key(*call));
      if (storage.offset == 0) file_->fail("the data of tensor '" + name + "' is missing");
      file_->seek(storage.offset).skip(call->items[1]->integer, storage.item_size);
      tensors[name] = {file_, storage.type, file_->position(), counts(*call->items[2]), counts(*call->items[3])};
      if (tensors[name].strides.size() != tensors[name].shape.size()) {
        file_->fail("the strides of tensor '" + name + "' do not fit its shape");
      }
    }
    return tensors;
  }

 private:
  /// A folder with data.pkl, and data/KEY for each storage.
  void read_archive() {
    const auto members = list_zip(*file_);
    const auto pickle =
        std::ranges::find_if(members, [](const auto& member) { return member.first.ends_with("/data.pkl"); });
    if (pickle == members.end()) file_->fail("not a PyTorch file: the archive has no data.pkl");
    file_->seek(pickle->second);
    collect(pickle_.read());
    const std::string data = pickle->first.substr(0, pickle->first.rfind('.')) + '/';
    for (auto& [key, storage] : storages_) storage.offset = members.contains(data + key) ? members.at(data + key) : 0;
  }

  /// Pickles of a magic number, a version, the system, the tensors and the storages' keys; then each storage.
  void read_legacy() {
    file_->seek(0);
    for (int preamble = 0; preamble < 3; ++preamble) pickle_.read();
    collect(pickle_.read());
    for (const PickleValue* key : pickle_.read().items) {
      if (!storages_.contains(key->text)) file_->fail("the file holds more than a list of tensors");
      Storage& storage = storages_.at(key->text);
      const auto count = file_->read<uint64_t>();
      storage.offset = file_->position();
      file_->skip(count, storage.item_size);
    }
  }

  /// A tensor is a call with its storage, offset, shape and strides. A storage is ("storage", type, key, ...).
  void collect(const PickleValue& dictionary) {
    for (size_t i = 0; i + 1 < dictionary.items.size(); i += 2) {
      const PickleValue* call = dictionary.items[i + 1];
      if (call->text == kParameter && !call->items.empty()) call = call->items[0];
      if (call->kind != Kind::kCall || call->text != kTensor || call->items.size() < 4 ||
          call->items[0]->kind != Kind::kReference || call->items[0]->items.size() < 3) {
        file_->fail("the file holds more than a list of tensors");
      }
      storages_[storage_key(*call)] = storage_of_type(call->items[0]->items[1]->text);
      calls_[dictionary.items[i]->text] = call;
    }
  }

  static const std::string& storage_key(const PickleValue& call) { return call.items[0]->items[2]->text; }

  std::vector<uint64_t> counts(const PickleValue& tuple) const {
    if (tuple.items.size() > 8) file_->fail("a tensor has too many dimensions");
    std::vector<uint64_t> values;
    for (const PickleValue* item : tuple.items) values.push_back(item->integer);
    return values;
  }

  std::shared_ptr<File> file_;
  PickleReader pickle_;
  std::map<std::string, const PickleValue*> calls_;
  std::map<std::string, Storage> storages_;
};

}  // namespace

StoredTensors list_torch_file(const std::filesystem::path& path) { return TorchFile(path).list(); }

}  // namespace sotto
