#include "core/rerank/reranker.h"

#include <cmath>
#include <numeric>

#include "core/errors.h"
#include "core/pack/fields.h"

namespace sotto {
namespace {

constexpr float kMostWeight = 1e6F;

constexpr std::string_view kShipped =
#include "reranker.inc"
    ;

}  // namespace

float Coefficients::confidence_of(const Evidences& evidence) const {
  return 1 / (1 + std::exp(-std::inner_product(confidence.begin(), confidence.end(), evidence.begin(), 0.0F)));
}

Reranker::Reranker(std::string_view json) {
  const Json parsed = Fields<PackError>::parse(json, "the file");
  const Fields<PackError> file(parsed, "the weights");
  for (size_t quality = 0; quality < settings_.size(); ++quality) {
    const Fields<PackError> setting = file.object(std::string(kQualityNames[quality]));
    const auto weight = [&](const char* group, const char* key) {
      const bool is_given = setting.has(group) && setting.object(group).has(key);
      return is_given ? setting.object(group).number(key, -kMostWeight, kMostWeight) : 0;
    };
    Coefficients& weights = settings_[quality];
    for (size_t i = 0; i < kFeatureCount; ++i) {
      weights.screen[i] = weight("screen", kFeatureNames[i].name);
      weights.final[i] = weight("final", kFeatureNames[i].name);
    }
    for (size_t i = 0; i < kEvidenceCount; ++i) weights.confidence[i] = weight("confidence", kEvidenceNames[i]);
  }
}

const std::shared_ptr<const Reranker>& Reranker::shipped() {
  static const auto reranker = std::make_shared<const Reranker>(kShipped);
  return reranker;
}

}  // namespace sotto
