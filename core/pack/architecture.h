// The settings that make the one encoder-decoder a T5, a Marian or a Marian with an SSRU decoder.
#pragma once

#include <cstdint>
#include <vector>

#include "core/kernels/elementwise.h"

namespace sotto {

using Token = int32_t;
using Tokens = std::vector<Token>;
inline constexpr Token kNoToken = -1;

struct Architecture {
  size_t width = 0;
  size_t heads = 0;
  size_t head_size = 0;
  size_t feed_forward = 0;
  size_t encoder_layers = 0;
  size_t decoder_layers = 0;
  size_t source_vocabulary = 0;
  size_t target_vocabulary = 0;

  Activation activation = Activation::kRelu;
  bool gated = false;      ///< A second projection multiplies the activation.
  bool sparse = false;     ///< The activation is known to leave nearly all zeros. Only speed depends on it.
  bool pre_norm = false;   ///< Normalise before each sublayer and at the end, not after each sublayer.
  bool recurrent = false;  ///< The decoder has an SSRU where self-attention would be.
  float norm_epsilon = 0;
  float embedding_scale = 1;
  float attention_scale = 1;

  size_t relative_reach = 0;  ///< Keys further from the query than this share one bias. 0 for no relative positions.
  size_t sinusoid_steps = 0;  ///< Frequency i is 10000^(-i / this). 0 for no sinusoidal positions.

  size_t shortlist_first = 0;    ///< With a shortlist, this many of the first tokens are always on it.
  size_t length_factor = 0;      ///< Search stops at this multiple of the source's length.
  Token start_token = kNoToken;  ///< kNoToken starts the decoder from a zero vector.
  Token end_token = 0;
  Token banned_token = kNoToken;  ///< Search never writes it.
};

}  // namespace sotto
