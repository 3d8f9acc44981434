// The native build, for timing beside other native engines: sotto-bench MODELS_DIR FROM TO.
// It answers each line of standard input at once with a line of JSON.
#include <chrono>
#include <filesystem>
#include <iostream>
#include <nlohmann/json.hpp>

#include "tools/bench/load_route.h"

namespace {

void serve(const std::filesystem::path& models, std::string_view from, std::string_view to) {
  sotto::Engine engine;
  const auto route = sotto::load_route(engine, models, from, to);

  for (std::string line; std::getline(std::cin, line);) {
    const auto start = std::chrono::steady_clock::now();
    sotto::Job job = engine.translate(route, {{line}}, {});
    while (job.advance()) {
    }
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    const sotto::Result& result = job.results()[0];
    std::cout << nlohmann::json{{"text", result.text},
                                {"tokens", result.tokens.size()},
                                {"confidence", result.confidence},
                                {"warnings", sotto::warning_names(result.warnings)},
                                {"ms", time.count()}}
              << '\n'
              << std::flush;
  }
}

}  // namespace

int main(int count, char** arguments) {
  try {
    if (count != 4) throw std::invalid_argument("usage: sotto-bench MODELS_DIR FROM TO");
    serve(arguments[1], arguments[2], arguments[3]);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
