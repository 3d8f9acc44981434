// Is compiled in front of SentencePiece, and takes its streams and files away. It only builds error messages with them,
// and they would bring in libc++'s locales, which are a tenth of the browser's download.
#include <complex>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <random>
#include <sstream>
#include <string>
#include <thread>

namespace std {

struct sotto_message {
  template <class Value>
  sotto_message& operator<<(const Value& value) {
    if constexpr (is_integral_v<Value>) {
      text += to_string(value);
    } else if constexpr (is_constructible_v<string, Value>) {
      text += string(value);
    }
    return *this;
  }
  string str() const { return text; }

  string text;
};
constexpr const char* sotto_end = "\n";

}  // namespace std

#define ostream sotto_message
#define ostringstream sotto_message
#define cerr sotto_message()
#define endl sotto_end

#include "filesystem.h"

// Models are given as bytes, so nothing opens a file.
std::unique_ptr<sentencepiece::filesystem::ReadableFile> sentencepiece::filesystem::NewReadableFile(absl::string_view,
                                                                                                    bool) {
  return nullptr;
}
std::unique_ptr<sentencepiece::filesystem::WritableFile> sentencepiece::filesystem::NewWritableFile(absl::string_view,
                                                                                                    bool) {
  return nullptr;
}

// It has no command line either.
namespace absl {
void CleanupFlags() {}
}  // namespace absl
