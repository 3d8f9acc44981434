// The cheap output layer against the whole one, on published weights: the packs that `make demo` uses.
#include "tests/core/fixtures.h"
#include "tools/bench/load_route.h"

using namespace sotto;

TEST_CASE("the sketch finds the best token, and its normaliser is within the stated tolerance") {
  const char* models = GENERATE(PUBLISHED_MODELS, SHIPPED_MODELS);
  const auto [from, to] = GENERATE(std::pair("en", "de"), std::pair("de", "en"));
  Engine engine;
  const DirectedModel model = engine.model(load_route(engine, models, from, to)[0]);
  const Json sentences = read_json(fixture("tiny-t5") / "expected.json");

  double steps = 0;
  double total_error = 0;
  double worst_error = 0;
  for (const Json& item : sentences.at("cases")) {
    if (item.at("from") != from) continue;
    const Tokens source = model.source_tokens(item.at("source").get<std::string>());
    const auto decoder = model.model().network().encode({&source, 1});
    for (Extension next; next.token != model.architecture().end_token && decoder->node_count() < 80; ++steps) {
      const Prediction cheap = decoder->step({&next, 1}, {})[0];
      const Choice exact = decoder->step({&next, 1}, {.exact = true})[0].best[0];
      REQUIRE(cheap.best[0].token == exact.token);
      const double error = std::abs(cheap.best[0].log_probability - exact.log_probability);
      total_error += error;
      worst_error = std::max(worst_error, error);
      next = {.parent = cheap.node, .token = exact.token};
    }
  }
  CAPTURE(models, from, steps);
  CHECK(worst_error > 0);
  CHECK(worst_error < 0.4);
  CHECK(total_error / steps < 0.03);
}
