#include "core/network/cpu/interpreter.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sotto {

std::span<const float> Sinusoids::at(size_t position, size_t width, size_t steps) {
  while (rows_.size() <= position) {
    std::vector<float> row(padded(width));
    for (size_t i = 0; i < width / 2; ++i) {
      const double frequency = std::pow(10000.0, -static_cast<double>(i) / static_cast<double>(steps));
      const double angle = static_cast<double>(rows_.size()) * frequency;
      row[i] = static_cast<float>(std::sin(angle));
      row[width / 2 + i] = static_cast<float>(std::cos(angle));
    }
    rows_.push_back(std::move(row));
  }
  return rows_[position];
}

void Interpreter::run(std::span<const Operation> operations, std::span<const RowContext> rows) {
  rows_ = rows;
  for (const Operation& operation : operations) std::visit([this](const auto& op) { apply(op); }, operation);
}

void Interpreter::apply(const op::Embed& op) {
  Rows& out = slots_[op.out];
  out.reshape(rows_.size(), op.table.columns);
  for (size_t r = 0; r < rows_.size(); ++r) {
    if (rows_[r].token == kNoToken) {
      std::ranges::fill(out[r], 0.0f);
    } else {
      dequantize(op.table, rows_[r].token, op.scale, out[r]);
    }
    if (op.sinusoid_steps > 0) add(sinusoids_.at(rows_[r].position, out.width(), op.sinusoid_steps), out[r]);
  }
}

void Interpreter::apply(const op::Project& op) {
  bool is_quantized = false;
  for (const auto& [matrix, bias, out] : op.maps) {
    if (const auto* panels = std::get_if<Panels>(&matrices_[matrix])) {
      if (!std::exchange(is_quantized, true)) quantized_.assign(slots_[op.input]);
      panels->multiply(quantized_, bias, slots_[out]);
    } else {
      std::get<Columns>(matrices_[matrix]).multiply(slots_[op.input], bias, slots_[out]);
    }
  }
}

void Interpreter::attend_rows(const op::Attention& op, auto remember) {
  const Rows& queries = slots_[op.queries];
  slots_[op.out].reshape(queries.count(), queries.width());
  for (size_t r = 0; r < rows_.size(); ++r) {
    remember(r);
    attend(graph_.attention, queries[r], memory_, {op.relative_bias, rows_[r].position}, scores_, slots_[op.out][r]);
  }
}

void Interpreter::apply(const op::AttendToSource& op) {
  attend_rows(op, [&](size_t r) {
    if (r > 0 && rows_[r].source_begin == rows_[r - 1].source_begin) return;
    memory_.clear();
    for (size_t s = rows_[r].source_begin; s < rows_[r].source_end; ++s) {
      memory_.add(slots_[op.keys][s].data(), slots_[op.values][s].data());
    }
  });
}

void Interpreter::apply(const op::AttendToPrefix& op) {
  const size_t value_offset = op.state + slots_[op.keys].stride();
  attend_rows(op, [&](size_t r) {
    std::ranges::copy(slots_[op.keys][r], rows_[r].states.back() + op.state);
    std::ranges::copy(slots_[op.values][r], rows_[r].states.back() + value_offset);
    memory_.clear();
    for (const float* state : rows_[r].states) memory_.add(state + op.state, state + value_offset);
  });
}

void Interpreter::apply(const op::Recur& op) {
  Rows& values = slots_[op.values];
  for (size_t r = 0; r < rows_.size(); ++r) {
    const RowContext& row = rows_[r];
    const std::span state(row.states.back() + op.state, values.stride());
    if (row.position == 0) {
      std::ranges::fill(state, 0.0f);
    } else {
      std::copy_n(row.states[row.position - 1] + op.state, state.size(), state.begin());
    }
    recur(slots_[op.forget][r], values[r], state);
    std::ranges::copy(state, values[r].begin());
  }
}

}  // namespace sotto
