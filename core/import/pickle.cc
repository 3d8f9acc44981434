#include "core/import/pickle.h"

#include <fmt/format.h>

namespace sotto {
namespace {

using Kind = PickleValue::Kind;

/// Fifty times what a large model's list of tensors takes.
constexpr size_t kMaxOperations = 2'000'000;
constexpr size_t kMaxArguments = 8;
constexpr size_t kMaxNameBytes = 1024;

/// The opcodes that `torch.save` writes, under their names in Python's pickletools.
enum Opcode : uint8_t {
  kMark = '(',
  kEmptyTuple = ')',
  kStop = '.',
  kBinInt = 'J',
  kBinInt1 = 'K',
  kBinInt2 = 'M',
  kNone = 'N',
  kBinPersId = 'Q',
  kReduce = 'R',
  kShortBinString = 'U',
  kBinUnicode = 'X',
  kEmptyList = ']',
  kAppend = 'a',
  kBuild = 'b',
  kGlobal = 'c',
  kAppends = 'e',
  kBinGet = 'h',
  kLongBinGet = 'j',
  kBinPut = 'q',
  kLongBinPut = 'r',
  kSetItem = 's',
  kTuple = 't',
  kSetItems = 'u',
  kEmptyDict = '}',
  kProto = 0x80,
  kTuple1 = 0x85,
  kTuple2 = 0x86,
  kTuple3 = 0x87,
  kNewTrue = 0x88,
  kNewFalse = 0x89,
  kLong1 = 0x8a,
  kShortBinUnicode = 0x8c,
  kStackGlobal = 0x93,
  kMemoize = 0x94,
  kFrame = 0x95,
};

}  // namespace

const PickleValue& PickleReader::read() {
  memo_.clear();
  for (size_t count = 0; count < kMaxOperations; ++count) {
    const auto opcode = file_.read<uint8_t>();
    if (opcode == kStop) return *pop(1)[0];
    apply(opcode);
  }
  file_.fail("the pickle is too large to be a list of tensors");
}

void PickleReader::apply(uint8_t opcode) {
  switch (opcode) {
    case kProto:
      return file_.skip(1);
    case kFrame:
      return file_.skip(8);
    case kMark:
      return marks_.push_back(stack_.size());
    case kNone:
    case kNewTrue:
    case kNewFalse:
      return push({});
    case kLong1:
      file_.skip(file_.read<uint8_t>());  // Only the file's magic number is this large.
      return push({});
    case kBinInt:
      return push_integer(file_.read<int32_t>());
    case kBinInt1:
      return push_integer(file_.read<uint8_t>());
    case kBinInt2:
      return push_integer(file_.read<uint16_t>());
    case kBinUnicode:
      return push_text(file_.read<uint32_t>());
    case kShortBinString:
    case kShortBinUnicode:
      return push_text(file_.read<uint8_t>());
    case kEmptyTuple:
    case kEmptyList:
    case kEmptyDict:
      return push_items({});
    case kTuple:
      return push_items(pop_to_mark());
    case kTuple1:
    case kTuple2:
    case kTuple3:
      return push_items(pop(opcode - kTuple1 + 1));
    case kAppend:
      return append(pop(1));
    case kSetItem:
      return append(pop(2));
    case kAppends:
    case kSetItems:
      return append(pop_to_mark());
    case kBinPut:
      memo_[file_.read<uint8_t>()] = &top();
      return;
    case kLongBinPut:
      memo_[file_.read<uint32_t>()] = &top();
      return;
    case kMemoize:
      memo_.emplace(memo_.size(), &top());
      return;
    case kBinGet:
      return recall(file_.read<uint8_t>());
    case kLongBinGet:
      return recall(file_.read<uint32_t>());
    case kBuild:
      pop(1);
      return;  // An object's attributes hold no weights.
    case kGlobal: {
      const std::string module = read_line();
      return push_name(module, read_line());
    }
    case kStackGlobal: {
      const auto parts = pop(2);
      return push_name(parts[0]->text, parts[1]->text);
    }
    case kBinPersId: {
      const PickleValue& id = *pop(1)[0];
      if (id.items.size() > kMaxArguments) file_.fail("the pickle is damaged: a reference is malformed");
      return push({.kind = Kind::kReference, .items = id.items});
    }
    case kReduce: {
      const auto call = pop(2);
      if (call[0]->kind != Kind::kName || call[1]->items.size() > kMaxArguments) {
        file_.fail("the pickle is damaged: a call is malformed");
      }
      return push({.kind = Kind::kCall, .text = call[0]->text, .items = call[1]->items});
    }
    default:
      file_.fail(fmt::format("not a PyTorch file of plain tensors: the pickle has the opcode {:#04x}", opcode));
  }
}

void PickleReader::push(PickleValue value) { stack_.push_back(&values_.emplace_back(std::move(value))); }

void PickleReader::push_text(uint64_t size) {
  if (size > kMaxNameBytes)
    file_.fail(fmt::format("the pickle has a text of {} bytes, which is no tensor's name", size));
  push({.kind = Kind::kText, .text = file_.read_text(size)});
}

void PickleReader::push_name(const std::string& module, const std::string& name) {
  const std::string full = module + '.' + name;
  if (std::ranges::find(allowed_, full) == allowed_.end()) {
    const std::string shown = Json(full.substr(0, 100)).dump(-1, ' ', true, Json::error_handler_t::replace);
    file_.fail(fmt::format("the pickle names {}, which is not a tensor, so the file is refused", shown));
  }
  push({.kind = Kind::kName, .text = full});
}

void PickleReader::append(const std::vector<const PickleValue*>& items) {
  top().items.insert(top().items.end(), items.begin(), items.end());
}

void PickleReader::recall(uint32_t key) {
  if (!memo_.contains(key)) file_.fail("the pickle is damaged: it recalls a value that it never stored");
  stack_.push_back(memo_.at(key));
}

PickleValue& PickleReader::top() {
  if (stack_.empty()) file_.fail("the pickle is damaged: a value is missing");
  return *stack_.back();
}

std::vector<const PickleValue*> PickleReader::pop(size_t count) {
  std::vector<const PickleValue*> items(count);
  for (; count > 0; stack_.pop_back()) items[--count] = &top();
  return items;
}

std::vector<const PickleValue*> PickleReader::pop_to_mark() {
  if (marks_.empty() || marks_.back() > stack_.size()) file_.fail("the pickle is damaged: a mark is missing");
  const size_t count = stack_.size() - marks_.back();
  marks_.pop_back();
  return pop(count);
}

std::string PickleReader::read_line() {
  std::string line;
  for (char c = 0; line.size() < 256 && (c = file_.read<char>()) != '\n';) line += c;
  return line;
}

}  // namespace sotto
