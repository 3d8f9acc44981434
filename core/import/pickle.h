// Reads a Python pickle as plain data. Nothing in it is run: a call is only recorded, and a name that is not on the
// caller's list is refused.
#pragma once

#include <deque>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/import/file.h"

namespace sotto {

struct PickleValue {
  enum class Kind : uint8_t {
    kOther,
    kInteger,
    kText,
    kName,       ///< `text` is "module.name".
    kItems,      ///< A tuple, a list, or a dictionary as keys and values in turn.
    kCall,       ///< `text` is the name that is called, and `items` its arguments, then any items that were set.
    kReference,  ///< Points outside the pickle. `items` say where.
  };
  Kind kind = Kind::kOther;
  int64_t integer = 0;
  std::string text;
  std::vector<const PickleValue*> items;
};

class PickleReader {
 public:
  PickleReader(File& file, std::span<const std::string_view> allowed_names) : file_(file), allowed_(allowed_names) {}

  /// Reads one pickle from the file's position. The result lives as long as this reader. Throws ImportError.
  const PickleValue& read();

 private:
  void apply(uint8_t opcode);
  void push(PickleValue value);
  void push_integer(int64_t value) { push({.kind = PickleValue::Kind::kInteger, .integer = value}); }
  void push_text(uint64_t size);
  void push_name(const std::string& module, const std::string& name);
  void push_items(std::vector<const PickleValue*> items) { push({PickleValue::Kind::kItems, 0, "", std::move(items)}); }
  void append(const std::vector<const PickleValue*>& items);
  void recall(uint32_t key);
  PickleValue& top();
  std::vector<const PickleValue*> pop(size_t count);
  std::vector<const PickleValue*> pop_to_mark();
  std::string read_line();

  File& file_;
  std::span<const std::string_view> allowed_;
  std::deque<PickleValue> values_;  ///< Owns them all, so that no nesting or cycle matters when they are freed.
  std::vector<PickleValue*> stack_;
  std::vector<size_t> marks_;
  std::map<uint32_t, PickleValue*> memo_;
};

}  // namespace sotto
