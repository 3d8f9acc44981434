#include "core/search/shared_decoder.h"

#include <algorithm>

namespace sotto {

void SharedDecoder::begin_with(const Tokens& lead) {
  const Node parent = follow({{{0, lead}}}, {.best = 0})[0].back().node;
  root_ = {.parent = real_nodes_[parent], .token = lead.back()};
}

std::vector<Prediction> SharedDecoder::step(std::span<const Extension> extensions, const StepOptions& options) {
  const size_t first = real_nodes_.size();
  const size_t first_new = choices_.size();
  std::vector<Extension> unknown;
  for (Extension extension : extensions) {
    if (extension.parent == kNoNode) extension.token = root_.token;
    extension.parent = extension.parent == kNoNode ? root_.parent : real_nodes_[extension.parent];
    const Token key = extension.parent == kNoNode ? static_cast<Token>(extension.source) : extension.token;
    auto [child, is_new] = children_.try_emplace({extension.parent, key}, static_cast<Node>(choices_.size()));
    const auto is_kept = [&](Token token) {
      return std::ranges::count(choices_[child->second], token, &Choice::token) > 0;
    };
    if (!is_new && !options.exact && std::ranges::all_of(extension.asked, is_kept)) {
      real_nodes_.push_back(child->second);
      continue;
    }
    real_nodes_.push_back(static_cast<Node>(choices_.size()));
    choices_.emplace_back();
    unknown.push_back(extension);
  }

  std::vector<Prediction> made;
  if (!unknown.empty()) made = decoder_->step(unknown, {.best = kChoices, .exact = options.exact});
  for (Prediction& prediction : made) choices_[prediction.node] = std::move(prediction.best);

  std::vector<Prediction> predictions;
  for (const Extension& extension : extensions) {
    const size_t node = first + predictions.size();
    const auto real = static_cast<size_t>(real_nodes_[node]);
    const std::span best = std::span(choices_[real]).first(std::min(options.best, choices_[real].size()));
    Prediction& prediction = predictions.emplace_back(Prediction{static_cast<Node>(node), {best.begin(), best.end()}});
    for (size_t i = 0; i < extension.asked.size(); ++i) {
      prediction.asked.push_back(
          real >= first_new ? made[real - first_new].asked[i]
                            : std::ranges::find(choices_[real], extension.asked[i], &Choice::token)->log_probability);
    }
  }
  return predictions;
}

}  // namespace sotto
