// The searches that fill a pool, on a tiny trained model.
#include <cmath>
#include <numeric>

#include "core/search/path.h"
#include "core/search/sampling.h"
#include "core/search/shared_decoder.h"
#include "tests/core/fixtures.h"

using namespace sotto;

namespace {

/// Counts the nodes that the network really computes.
struct SharedSearch {
  explicit SharedSearch(const std::string& text) : source(model.source_tokens(text)) {
    auto decoder = model.model().network().encode({{source}});
    real = decoder.get();
    shared = std::make_unique<SharedDecoder>(std::move(decoder));
  }
  std::vector<Hypothesis> beam(Beam beam) { return beam_search(*shared, model.architecture(), {{start}}, beam)[0]; }
  float exact(const Tokens& tokens) const {
    const std::vector<float> scores = model.model().network().encode({{source}})->score({{{0, tokens}}})[0];
    return std::reduce(scores.begin(), scores.end());
  }

  DirectedModel model = Imported(fixture("tiny-t5"), {.from = "en", .to = "de"}).model();
  Tokens source;
  Start start{0, 60};
  Decoder* real = nullptr;
  std::unique_ptr<SharedDecoder> shared;
};

}  // namespace

TEST_CASE("a shared decoder finds what a plain one does, and decodes no prefix twice") {
  SharedSearch search("I would like a large pizza, please.");
  const std::vector<Hypothesis> found = search.beam({4});
  const auto plain = beam_search(search.model.model().network(), search.model.architecture(), {{search.source}}, 4)[0];
  CHECK(std::ranges::equal(found, plain, {}, &Hypothesis::tokens, &Hypothesis::tokens));

  const size_t nodes = search.real->node_count();
  search.beam({4});
  const Path path(*search.shared, search.model.architecture(), search.start, found[0].tokens);
  CHECK(search.real->node_count() == nodes);
  CHECK_THAT(path.hypothesis().log_probability, Catch::Matchers::WithinAbs(found[0].log_probability, 1e-4));
}

TEST_CASE("a beam narrows where the model is sure") {
  SharedSearch wide("Thank you."), narrow("Thank you.");
  const std::vector<Hypothesis> all = wide.beam({4});
  const std::vector<Hypothesis> near = narrow.beam({4, 0.1F});
  CHECK(near.size() < all.size());
  CHECK(narrow.real->node_count() < wide.real->node_count());
}

TEST_CASE("a fork shares the path's start, and has the model's own score") {
  SharedSearch search("I would like a large pizza, please.");
  const Path path(*search.shared, search.model.architecture(), search.start, search.beam({})[0].tokens);
  const std::vector<Path::Fork> forks = path.forks(5);
  REQUIRE(forks.size() > 3);
  CHECK(std::ranges::is_sorted(forks, {}, &Path::Fork::regret));
  for (const Path::Fork& fork : std::span(forks).first(3)) {
    const Hypothesis variant = beam_search(*search.shared, search.model.architecture(), {{path.take(fork)}}, {})[0][0];
    const auto parting = std::ranges::mismatch(variant.tokens, path.hypothesis().tokens).in1;
    CHECK(static_cast<size_t>(parting - variant.tokens.begin()) == fork.place);
    CHECK_THAT(variant.log_probability, Catch::Matchers::WithinAbs(search.exact(variant.tokens), 0.2));
  }
}

TEST_CASE("samples are drawn as often as the model expects them, and the seed decides which") {
  SharedSearch search("Is that okay?");
  const auto draw = [&](uint32_t seed, float epsilon) {
    return sample(*search.shared, search.model.architecture(), search.start, {200, epsilon, seed});
  };
  const std::vector<Sample> samples = draw(1, 1e-6F);
  REQUIRE(samples.size() > 5);
  const Sample& most = *std::ranges::max_element(samples, {}, &Sample::count);
  // Only the 16 likeliest tokens are drawn from, which favours the likeliest translation a little.
  const double expected = 200 * std::exp(most.hypothesis.log_probability);
  CHECK(static_cast<double>(most.count) >= expected - 2);
  CHECK(static_cast<double>(most.count) <= 1.5 * expected + 2);

  const auto tokens = [](const Sample& one) { return one.hypothesis.tokens; };
  CHECK(std::ranges::equal(samples, draw(1, 1e-6F), {}, tokens, tokens));
  CHECK_FALSE(std::ranges::equal(samples, draw(2, 1e-6F), {}, tokens, tokens));
  const std::vector<Sample> greedy = draw(1, 0.99F);
  REQUIRE(greedy.size() == 1);
  CHECK(greedy[0].hypothesis.tokens == search.beam({})[0].tokens);
}
