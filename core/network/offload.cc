#include "core/network/offload.h"

#include <algorithm>

#include "core/network/accelerator.h"

namespace sotto {
namespace {

/// Nodes that the processor repeats in one step, which bounds its memory.
constexpr size_t kReplayRows = 256;

class OffloadedDecoder final : public Decoder {
 public:
  OffloadedDecoder(const CpuNetwork& network, std::unique_ptr<Accelerator::Batch> batch,
                   std::span<const Tokens> sources)
      : network_(network),
        interpreter_(network.graph, network.matrices, network.sinusoids),
        sources_(sources.begin(), sources.end()),
        batch_(std::move(batch)) {
    std::vector<Tokens> shortlists;
    for (size_t source = 0; source < sources.size(); ++source) {
      for (size_t i = 0; i < sources[source].size(); ++i) add_row({.source = source}, sources[source][i], i);
      if (const auto& shortlist = network.output.shortlist())
        shortlists.push_back(shortlist->candidates(sources[source]));
    }
    if (!batch_->encode(rows_, embed(network.graph.encoder), shortlists)) move_to_processor(0);
  }

  std::vector<Prediction> step(std::span<const Extension> extensions, const StepOptions& options) override {
    if (fallback_) return fallback_->step(extensions, options);

    const size_t first_node = nodes_.size();
    rows_.clear();
    Tokens asked;
    for (const Extension& extension : extensions) {
      const bool is_root = extension.parent == kNoNode;
      positions_.push_back(is_root ? 0 : positions_[extension.parent] + 1);
      nodes_.push_back({extension.source, extension.parent, extension.token});
      add_row(extension, is_root ? network_.start_token : extension.token, positions_.back());
      for (const Token token : extension.asked) asked.push_back(token);
    }
    std::vector<Choice> answers(extensions.size() * options.best + asked.size());
    if (!batch_->step(rows_, embed(network_.graph.decoder), asked, options, answers)) {
      move_to_processor(first_node);
      return fallback_->step(extensions, options);
    }

    std::vector<Prediction> predictions;
    auto answer = answers.begin();
    for (const Extension& extension : extensions) {
      Prediction prediction{static_cast<Node>(first_node + predictions.size())};
      for (size_t i = 0; i < options.best; ++i, ++answer) {
        if (answer->token != kNoToken) prediction.best.push_back(*answer);
      }
      for (size_t i = 0; i < extension.asked.size(); ++i) prediction.asked.push_back(answer++->log_probability);
      predictions.push_back(std::move(prediction));
    }
    return predictions;
  }

  size_t node_count() const override { return fallback_ ? fallback_->node_count() : nodes_.size(); }

 private:
  void add_row(const Extension& extension, Token token, size_t position) {
    rows_.push_back({extension.parent, static_cast<int32_t>(position), static_cast<int32_t>(extension.source),
                     static_cast<int32_t>(extension.asked.size())});
    unembedded_.push_back({token, position});
  }

  /// Looking rows up is no work for an accelerator, and doing it here spares it a copy of the table.
  const Rows& embed(std::span<const Operation> operations) {
    interpreter_.run(operations.first(1), unembedded_);
    unembedded_.clear();
    return interpreter_.slot(std::get<op::Embed>(operations[0]).out);
  }

  void move_to_processor(size_t node_count) {
    batch_.reset();
    fallback_ = network_.encode(sources_);
    for (size_t first = 0; first < node_count; first += kReplayRows) {
      fallback_->step(std::span(nodes_).subspan(first, std::min(kReplayRows, node_count - first)), {.best = 0});
    }
  }

  const CpuNetwork& network_;
  Interpreter interpreter_;
  std::vector<Tokens> sources_;
  std::unique_ptr<Accelerator::Batch> batch_;
  std::unique_ptr<Decoder> fallback_;
  std::vector<Extension> nodes_;
  std::vector<size_t> positions_;  ///< Of each node.
  std::vector<Accelerator::Row> rows_;
  std::vector<RowContext> unembedded_;
};

class OffloadingNetwork final : public Network {
 public:
  explicit OffloadingNetwork(Pack& pack) : cpu_(pack) {}

  std::unique_ptr<Decoder> encode(std::span<const Tokens> sources) const override {
    if (!Accelerator::current || sources.empty()) return cpu_.encode(sources);
    if (!copy_) copy_ = Accelerator::current->copy(cpu_);
    return std::make_unique<OffloadedDecoder>(cpu_, copy_->start(), sources);
  }

 private:
  CpuNetwork cpu_;
  mutable std::unique_ptr<Accelerator::Copy> copy_;
};

}  // namespace

std::unique_ptr<Network> make_network(Pack& pack) { return std::make_unique<OffloadingNetwork>(pack); }

}  // namespace sotto
