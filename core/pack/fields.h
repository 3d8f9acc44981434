// Reads JSON that came from outside. Every value is checked for its type and range, and errors name the field.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sotto {

using Json = nlohmann::json;

/// Copying or writing a value recurses, and each level of "[[[" takes 50 times its size.
inline constexpr int kMaxJsonDepth = 64;

inline bool is_nested_too_deeply(std::string_view json) {
  int depth = 0;
  bool in_text = false;
  for (size_t i = 0; i < json.size() && depth <= kMaxJsonDepth; ++i) {
    const char c = json[i];
    i += c == '\\';
    in_text ^= c == '"';
    if (!in_text) depth += (c == '[' || c == '{') - (c == ']' || c == '}');
  }
  return depth > kMaxJsonDepth;
}

/// A view of one JSON object. `Error` is what its faults throw.
template <class Error>
class Fields {
 public:
  static Json parse(std::string_view text, std::string_view name) {
    if (is_nested_too_deeply(text)) throw Error(fmt::format("{} is nested over {} levels deep", name, kMaxJsonDepth));
    Json json = Json::parse(text, nullptr, /*allow_exceptions=*/false);
    if (!json.is_discarded()) return json;
    throw Error(
        fmt::format("{} is not JSON{}", name, text.starts_with('<') ? " but an HTML page" : ", or is cut short"));
  }

  /// `where` starts each error message.
  Fields(const Json& object, std::string where) : object_(&object), where_(std::move(where)) {
    if (!object.is_object()) throw Error(fmt::format("{} is {}, not an object", where_, object.type_name()));
  }

  bool has(const std::string& key) const { return object_->contains(key) && !object_->at(key).is_null(); }
  const Json& json() const { return *object_; }

  template <class Number>
  Number number(const std::string& key, Number low, Number high) const {
    const Json& value = at(key);
    const bool right_kind = std::is_integral_v<Number> ? value.is_number_integer() : value.is_number();
    if (!right_kind || value.get<double>() < low || value.get<double>() > high) {
      fail(key, fmt::format("a number from {} to {}", Json(low).dump(), Json(high).dump()));
    }
    return value.get<Number>();
  }

  /// A dimension or an id. The pack that is made from it has the tighter bounds.
  size_t size(const std::string& key) const { return number<size_t>(key, 0, 1 << 20); }
  size_t size(const std::string& key, size_t when_absent) const { return has(key) ? size(key) : when_absent; }

  std::string text(const std::string& key) const {
    if (!at(key).is_string()) fail(key, "text");
    return at(key).template get<std::string>();
  }

  bool flag(const std::string& key, bool when_absent = false) const {
    if (!has(key)) return when_absent;
    if (!at(key).is_boolean()) fail(key, "true or false");
    return at(key).template get<bool>();
  }

  /// The place of the field's text among `names`.
  size_t choice(const std::string& key, std::span<const std::string_view> names) const {
    const auto found = std::ranges::find(names, text(key));
    if (found == names.end()) fail(key, "one of " + Json(std::vector<std::string>(names.begin(), names.end())).dump());
    return found - names.begin();
  }

  Fields object(const std::string& key) const { return {at(key), where_ + ": " + key}; }

  const Json& list(const std::string& key) const {
    if (!at(key).is_array()) fail(key, "a list");
    return at(key);
  }

  std::vector<uint64_t> counts(const std::string& key) const {
    if (!std::ranges::all_of(list(key), &Json::is_number_unsigned)) fail(key, "a list of whole numbers");
    return list(key).template get<std::vector<uint64_t>>();
  }

  std::vector<Fields> objects(const std::string& key) const {
    std::vector<Fields> items;
    for (const Json& item : list(key)) items.emplace_back(item, fmt::format("{}: {}[{}]", where_, key, items.size()));
    return items;
  }

  [[noreturn]] void fail(const std::string& key, std::string_view expected) const {
    const Json& value = at(key);
    const std::string found = value.is_structured() ? value.type_name() : value.dump(-1, ' ', true).substr(0, 60);
    throw Error(fmt::format("{}: '{}' is {}, but must be {}", where_, key, found, expected));
  }

 private:
  const Json& at(const std::string& key) const {
    if (!has(key)) throw Error(fmt::format("{}: '{}' is missing", where_, key));
    return object_->at(key);
  }

  const Json* object_;
  std::string where_;
};

}  // namespace sotto
