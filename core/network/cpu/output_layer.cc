#include "core/network/cpu/output_layer.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/kernels/logits.h"

namespace sotto {
namespace {

/// A table with fewer weights is cheap to multiply whole.
constexpr size_t kSketchAbove = size_t{1} << 20;

// Leaders that are refined beyond those wanted, since the rough pass may rank them wrongly.
constexpr size_t kSpareAfterSketch = 64;
constexpr size_t kSpareAfterInt8 = 3;

// The whole table is multiplied in blocks of this many tokens and rows, which bounds the memory.
constexpr size_t kBlockTokens = 8 * kGroup;
constexpr size_t kBlockRows = 64;

}  // namespace

OutputLayer::OutputLayer(Pack& pack, const Graph& graph) : table_(graph.output), bias_(graph.output_bias) {
  if (Shortlist::is_in(pack)) {
    shortlist_.emplace(pack);
  } else if (table_.values.size() > kSketchAbove) {
    sketch_.emplace(table_);
  }
}

std::vector<OutputLayer::Selection> OutputLayer::select(std::span<const Tokens> sources) const {
  std::vector<Selection> selections;
  if (!shortlist_) return selections;
  for (const Tokens& source : sources) selections.push_back(gather(shortlist_->candidates(source)));
  return selections;
}

OutputLayer::Selection OutputLayer::gather(Tokens tokens) const {
  std::vector<float> bias(bias_.empty() ? 0 : padded(tokens.size()));
  if (!bias_.empty()) std::ranges::transform(tokens, bias.begin(), [&](Token token) { return bias_[token]; });
  Panels panels = Panels::gather(table_, tokens);
  return {std::move(tokens), std::move(panels), std::move(bias)};
}

void OutputLayer::multiply_all(const QuantizedRows& hidden, Rows& logits) const {
  logits.reshape(hidden.count(), table_.rows);
  Rows part;
  for (size_t first = 0; first < table_.rows; first += kBlockTokens) {
    Tokens tokens(std::min(kBlockTokens, table_.rows - first));
    std::iota(tokens.begin(), tokens.end(), first);
    const Selection block = gather(std::move(tokens));
    block.panels.multiply(hidden, block.bias, part);
    for (size_t r = 0; r < hidden.count(); ++r) std::ranges::copy(part[r], &logits[r][first]);
  }
}

std::vector<Prediction> OutputLayer::predict(const Rows& hidden, std::span<const Extension> extensions,
                                             std::span<const Selection> shortlists, const StepOptions& options) const {
  std::vector<Prediction> predictions;
  QuantizedRows quantized;
  Rows logits;
  for (size_t first = 0; first < hidden.count(); first += logits.count()) {
    std::span<const Token> tokens;
    size_t spare = kSpareAfterInt8;
    if (shortlist_ && !options.exact) {
      const size_t source = extensions[first].source;
      size_t count = 1;
      while (first + count < hidden.count() && extensions[first + count].source == source) ++count;
      quantized.assign(hidden, first, count);
      shortlists[source].panels.multiply(quantized, shortlists[source].bias, logits);
      tokens = shortlists[source].tokens;
    } else if (sketch_ && !options.exact) {
      logits.reshape(1, table_.rows);
      sketch_->estimate(hidden[first], logits[0]);
      if (!bias_.empty()) add(bias_, logits[0]);
      spare = kSpareAfterSketch;
    } else {
      quantized.assign(hidden, first, std::min(kBlockRows, hidden.count() - first));
      multiply_all(quantized, logits);
      if (options.exact) spare = kSpareAfterSketch;
    }
    for (size_t r = 0; r < logits.count(); ++r) {
      std::ranges::fill(logits[r].subspan(logits.width()), kImpossible);
      predictions.push_back(
          refine(hidden[first + r], logits[r], tokens, extensions[first + r].asked, options.best, spare));
    }
  }
  return predictions;
}

Prediction OutputLayer::refine(std::span<const float> hidden, std::span<float> logits, std::span<const Token> tokens,
                               std::span<const Token> asked, size_t best, size_t spare) const {
  const auto exact = [&](Token token) { return exact_dot(table_, token, hidden) + (bias_.empty() ? 0 : bias_[token]); };
  Prediction prediction;
  for (const size_t place : top_k(logits, best + spare)) {
    const Token token = tokens.empty() ? static_cast<Token>(place) : tokens[place];
    logits[place] = exact(token);
    prediction.best.push_back({token, logits[place]});
  }

  std::vector<float> unlisted;
  for (const Token token : asked) {
    const float logit = prediction.asked.emplace_back(exact(token));
    const auto listed = std::ranges::lower_bound(tokens, token);
    if (tokens.empty()) {
      logits[token] = logit;
    } else if (listed != tokens.end() && *listed == token) {
      logits[listed - tokens.begin()] = logit;
    } else {
      unlisted.push_back(logit);
    }
  }
  float normaliser = log_sum_exp(logits);
  for (const float logit : unlisted) {
    normaliser = std::max(normaliser, logit) + std::log1p(std::exp(-std::abs(normaliser - logit)));
  }
  if (!std::isfinite(normaliser) || normaliser <= kImpossible)
    throw PackError("the model's weights give no finite result");

  std::ranges::sort(prediction.best, {}, [](const Choice& c) { return std::pair(-c.log_probability, c.token); });
  prediction.best.resize(std::min(best, prediction.best.size()));
  for (Choice& choice : prediction.best) choice.log_probability -= normaliser;
  for (float& logit : prediction.asked) logit -= normaliser;
  return prediction;
}

}  // namespace sotto
