#include "core/network/cpu/cpu_network.h"

#include <algorithm>

namespace sotto {
namespace {

class CpuDecoder final : public Decoder {
 public:
  CpuDecoder(const CpuNetwork& network, std::span<const Tokens> sources)
      : network_(network),
        interpreter_(network.graph, network.matrices, network.sinusoids),
        shortlists_(network.output.select(sources)) {
    // Sources lie end to end, so no row is padding.
    std::vector<RowContext> rows;
    for (const Tokens& source : sources) {
      const size_t begin = rows.size();
      for (size_t i = 0; i < source.size(); ++i) rows.push_back({source[i], i, begin, begin + source.size()});
      source_begins_.push_back(rows.size());
    }
    interpreter_.run(network.graph.encoder, rows);
  }

  std::vector<Prediction> step(std::span<const Extension> extensions, const StepOptions& options) override {
    const size_t first_node = nodes_.size();
    Rows& states = states_.emplace_back(extensions.size(), network_.graph.state_size);
    rows_.resize(extensions.size());
    for (size_t r = 0; r < extensions.size(); ++r) {
      const Extension& extension = extensions[r];
      nodes_.push_back({extension.parent, states[r].data()});
      RowContext& row = rows_[r];
      trace_states(static_cast<Node>(first_node + r), row.states);
      row.token = extension.parent == kNoNode ? network_.start_token : extension.token;
      row.position = row.states.size() - 1;
      row.source_begin = source_begins_[extension.source];
      row.source_end = source_begins_[extension.source + 1];
    }
    interpreter_.run(network_.graph.decoder, rows_);

    std::vector<Prediction> predictions =
        network_.output.predict(interpreter_.slot(network_.graph.result), extensions, shortlists_, options);
    for (size_t r = 0; r < predictions.size(); ++r) predictions[r].node = static_cast<Node>(first_node + r);
    return predictions;
  }

  size_t node_count() const override { return nodes_.size(); }

 private:
  struct TreeNode {
    Node parent;
    float* state;
  };

  void trace_states(Node node, std::vector<float*>& states) const {
    states.clear();
    for (; node != kNoNode; node = nodes_[node].parent) states.push_back(nodes_[node].state);
    std::ranges::reverse(states);
  }

  const CpuNetwork& network_;
  Interpreter interpreter_;
  std::vector<OutputLayer::Selection> shortlists_;
  std::vector<size_t> source_begins_ = {0};
  std::vector<TreeNode> nodes_;
  std::vector<Rows> states_;  ///< One for each step, so that no state ever moves.
  std::vector<RowContext> rows_;
};

}  // namespace

CpuNetwork::CpuNetwork(Pack& pack)
    : graph(build_graph(pack)), output(pack, graph), start_token(pack.manifest().architecture.start_token) {
  for (const auto& [weights, sparse_input] : graph.matrices) {
    matrices.push_back(sparse_input ? PreparedMatrix(Columns(weights)) : Panels::in_place(weights));
  }
}

std::unique_ptr<Decoder> CpuNetwork::encode(std::span<const Tokens> sources) const {
  return std::make_unique<CpuDecoder>(*this, sources);
}

}  // namespace sotto
