// Each architecture against float32 PyTorch, whose results are in each fixture's expected.json.
#include <numeric>

#include "core/import/file.h"
#include "core/search/beam.h"
#include "tests/core/fixtures.h"

using namespace sotto;
using Catch::Matchers::WithinAbs;

namespace {

/// Eight-bit weights and seven-bit activations stay well under this, in nats a token.
constexpr double kMeanError = 0.03;

Json cases_of(const std::string& name) { return read_json(fixture(name) / "expected.json").at("cases"); }

std::vector<Tokens> sources_of(const std::string& name) {
  std::vector<Tokens> sources;
  for (const Json& item : cases_of(name)) sources.push_back(item.at("source_ids"));
  return sources;
}

std::vector<float> score(const DirectedModel& model, const Tokens& source, const Tokens& target) {
  return model.model().network().encode({&source, 1})->score({{Decoder::Target{0, target}}})[0];
}

double mean_error(const Imported& imported, const std::string& name) {
  const DirectedModel model = imported.model();
  double total = 0;
  double count = 0;
  for (const Json& item : cases_of(name)) {
    const std::vector<float> ours = score(model, item.at("source_ids"), item.at("target_ids"));
    for (size_t i = 0; i < ours.size(); ++i, ++count)
      total += std::abs(ours[i] - item["log_probabilities"][i].get<double>());
  }
  return total / count;
}

}  // namespace

TEST_CASE("token ids, text and log-probabilities are the reference's") {
  const std::string name = GENERATE("tiny-t5", "tiny-flan-t5", "tiny-marian", "tiny-ssru-en-de", "tiny-ssru-de-en");
  CAPTURE(name);
  const Imported imported(fixture(name));
  CHECK(mean_error(imported, name) < kMeanError);

  Engine engine;
  imported.load(engine);
  for (const Json& item : cases_of(name)) {
    const DirectedModel model = engine.model({name, item.at("from"), item.at("to")});
    CHECK(model.source_tokens(item.at("source").get<std::string>()) == item.at("source_ids").get<Tokens>());
    CHECK(model.target_text(item.at("target_ids").get<Tokens>()) == item.at("translation").get<std::string>());
  }
}

TEST_CASE("a wrong setting fails that comparison") {
  const auto error_with = [](const std::string& name, auto change) {
    Imported imported(fixture(name));
    change(imported.manifest);
    return mean_error(imported, name);
  };
  CHECK(error_with("tiny-ssru-en-de", [](Manifest& m) { m.architecture.sinusoid_steps /= 2; }) > kMeanError);
  CHECK(error_with("tiny-ssru-en-de", [](Manifest& m) { m.architecture.start_token = 0; }) > kMeanError);
  CHECK(error_with("tiny-ssru-en-de", [](Manifest& m) {
          const auto named = [&](const char* name) { return std::ranges::find(m.tensors, name, &Tensor::name); };
          std::iter_swap(named("decoder.0.self.input"), named("decoder.0.self.forget"));
        }) > kMeanError);
  CHECK(error_with("tiny-marian", [](Manifest& m) { m.architecture.activation = Activation::kRelu; }) > kMeanError);
  CHECK(error_with("tiny-t5", [](Manifest& m) { m.architecture.relative_reach = 0; }) > kMeanError);
}

TEST_CASE("greedy search writes the reference's tokens") {
  const std::string name = GENERATE("tiny-t5", "tiny-marian", "tiny-ssru-en-de", "tiny-ssru-de-en");
  CAPTURE(name);
  const DirectedModel model = Imported(fixture(name)).model();
  const auto found = beam_search(model.model().network(), model.architecture(), sources_of(name), 1);
  const Json cases = cases_of(name);
  size_t same = 0;
  for (size_t i = 0; i < cases.size(); ++i) same += found[i][0].tokens == cases[i].at("target_ids").get<Tokens>();
  // Rounding may tip a near tie, and the rest of that sentence with it.
  CHECK(same >= cases.size() * 8 / 10);
}

TEST_CASE("no result depends on the rest of the batch") {
  const std::string name = GENERATE("tiny-flan-t5", "tiny-marian", "tiny-ssru-en-de");
  const size_t beam = GENERATE(1, 3);
  const DirectedModel model = Imported(fixture(name)).model();
  const std::vector<Tokens> sources = sources_of(name);
  const auto together = beam_search(model.model().network(), model.architecture(), sources, beam);
  for (size_t i = 0; i < sources.size(); ++i) {
    const auto alone = beam_search(model.model().network(), model.architecture(), {&sources[i], 1}, beam)[0];
    REQUIRE(alone.size() == beam);
    for (size_t k = 0; k < beam; ++k) {
      CHECK(alone[k].tokens == together[i][k].tokens);
      CHECK(alone[k].log_probability == together[i][k].log_probability);
    }
  }
}

TEST_CASE("a beam's hypotheses have the scores that one pass gives them, and beat greedy search") {
  const std::string name = GENERATE("tiny-t5", "tiny-marian");
  const DirectedModel model = Imported(fixture(name)).model();
  const std::vector<Tokens> sources = sources_of(name);
  const auto greedy = beam_search(model.model().network(), model.architecture(), sources, 1);
  const auto wide = beam_search(model.model().network(), model.architecture(), sources, 4);
  double gain = 0;
  for (size_t i = 0; i < sources.size(); ++i) {
    gain += wide[i][0].mean_log_probability() - greedy[i][0].mean_log_probability();
    for (const Hypothesis& hypothesis : wide[i]) {
      const std::vector<float> scores = score(model, sources[i], hypothesis.tokens);
      CHECK_THAT(hypothesis.log_probability,
                 WithinAbs(std::reduce(scores.begin(), scores.end()), 0.01 * scores.size()));
    }
  }
  CHECK(gain > 0);
}

TEST_CASE("a token that the shortlist lacks can still be scored") {
  const DirectedModel model = Imported(fixture("tiny-ssru-en-de")).model();
  const Tokens source = model.source_tokens("Hello");
  Tokens all(model.architecture().target_vocabulary);
  std::iota(all.begin(), all.end(), 0);
  const auto decoder = model.model().network().encode({&source, 1});
  const Prediction listed = decoder->step({{Extension{.asked = all}}}, {.best = all.size()})[0];
  const Prediction exact = decoder->step({{Extension{.asked = all}}}, {.exact = true})[0];
  REQUIRE(listed.best.size() < all.size() / 2);
  for (const Token token : all) REQUIRE_THAT(listed.asked[token], WithinAbs(exact.asked[token], 1e-3));
}
