// Highway as the kernels use it, and the only operations that differ by instruction set.
// Each gives the same bits in the relaxed and the plain WebAssembly build, so both give the same translations.
#pragma once

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace sotto::simd {

using namespace hwy::HWY_NAMESPACE;

inline constexpr CappedTag<float, 16> f32;
inline constexpr Repartition<int32_t, decltype(f32)> i32;
inline constexpr Repartition<int16_t, decltype(f32)> i16;
inline constexpr Repartition<uint16_t, decltype(f32)> u16;
inline constexpr Repartition<int8_t, decltype(f32)> i8;
inline constexpr Repartition<uint8_t, decltype(f32)> u8;

using F32 = Vec<decltype(f32)>;
using I32 = Vec<decltype(i32)>;
using I16 = Vec<decltype(i16)>;
using U16 = Vec<decltype(u16)>;
using I8 = Vec<decltype(i8)>;
using U8 = Vec<decltype(u8)>;

/// Floats in a vector.
inline constexpr size_t kLanes = MaxLanes(f32);

/// `kValue` in every lane, from memory. V8 builds a literal vector anew at each use, in three instructions.
template <auto kValue>
HWY_INLINE auto constant() {
  using Lane = decltype(kValue);
  static const std::conditional_t<HWY_ARCH_WASM, volatile Lane, Lane> stored = kValue;
  return Set(Repartition<Lane, decltype(f32)>(), Lane{stored});
}

// `dot` adds kDotScale times the sum of four neighbouring products to each lane. Activations must be in 0..127:
// past that, the relaxed instruction differs between x86 and Arm. Weights must have their bytes in kDotOrder.
enum class DotOrder : uint8_t { kStraight, kPairsSwapped };

#if defined(__wasm_relaxed_simd__)
inline constexpr int kDotScale = 1;
inline constexpr DotOrder kDotOrder = DotOrder::kStraight;
HWY_INLINE I32 dot(U8 activations, I8 weights, I32 sum) {
  return I32{wasm_i32x4_relaxed_dot_i8x16_i7x16_add(weights.raw, activations.raw, sum.raw)};
}
#elif defined(__wasm_simd128__)
// Plain SIMD multiplies 16-bit lanes only. Each byte is widened by a single shift: one factor of each product moves
// down, and the other moves up.
inline constexpr int kDotScale = 256;
inline constexpr DotOrder kDotOrder = DotOrder::kPairsSwapped;
HWY_INLINE I32 dot(U8 activations, I8 weights, I32 sum) {
  const auto a = BitCast(i16, activations);
  const auto w = BitCast(i16, weights);
  return sum + WidenMulPairwiseAdd(i32, ShiftRight<8>(a), ShiftLeft<8>(w)) +
         WidenMulPairwiseAdd(i32, ShiftLeft<8>(a), ShiftRight<8>(w));
}
#else
inline constexpr int kDotScale = 1;
inline constexpr DotOrder kDotOrder = DotOrder::kStraight;
HWY_INLINE I32 dot(U8 activations, I8 weights, I32 sum) {
  return SumOfMulQuadAccumulate(i32, activations, weights, sum);
}
#endif

/// The sum of two neighbouring products in each 16-bit lane. Activations must be in 0..127, as for `dot`.
HWY_INLINE auto pair_dot(auto activations, auto weights) {
#if defined(__wasm_relaxed_simd__)
  return I16{wasm_i16x8_relaxed_dot_i8x16_i7x16(weights.raw, activations.raw)};
#else
  return SatWidenMulPairwiseAdd(Repartition<int16_t, DFromV<decltype(weights)> >(), activations, weights);
#endif
}

/// `dot` as a type.
struct QuadDot {
  I32 operator()(U8 activations, I8 weights, I32 sum) const { return dot(activations, weights, sum); }
};

/// Gives what `dot` gives. V8's own emulation builds its ones anew each time, in two more instructions.
struct WidenedPairDot {
  I16 ones = constant<int16_t{1}>();

  I32 operator()(U8 activations, I8 weights, I32 sum) const {
    return sum + WidenMulPairwiseAdd(i32, pair_dot(activations, weights), ones);
  }
};

/// Whether `pair_dot` can be one instruction in this build.
inline constexpr bool kHasPairDot = kDotOrder == DotOrder::kStraight;

/// Whether `dot` takes several instructions here while `pair_dot` takes one, as on x86 without VNNI.
inline bool dot_is_emulated() {
#if defined(__wasm_relaxed_simd__)
  // WebAssembly does not name the processor. Past 127, though, only the emulation saturates each pair.
  return GetLane(dot(constant<uint8_t{255}>(), constant<int8_t{127}>(), Zero(i32))) == 2 * INT16_MAX;
#else
  return HWY_ARCH_X86 && HWY_TARGET > HWY_AVX3_DL;
#endif
}

/// Looks up indices, which must be in 0..15, in a table of 16 bytes.
HWY_INLINE U8 look_up(U8 table, U8 indices) {
#if defined(__wasm_relaxed_simd__)
  return U8{wasm_i8x16_relaxed_swizzle(table.raw, indices.raw)};
#else
  return TableLookupBytes(table, indices);
#endif
}

HWY_INLINE F32 load_as_floats(const int8_t* values) {
  return ConvertTo(f32, PromoteTo(i32, LoadU(Rebind<int8_t, decltype(f32)>(), values)));
}

/// Adding this leaves the nearest integer of a value under 2^22 in the low bits. WebAssembly's own conversion
/// saturates, which costs x86 several instructions.
inline constexpr float kRoundingShifter = 0x1.8p23f;

HWY_INLINE I32 round_small(F32 values) {
  const F32 shifter = Set(f32, kRoundingShifter);
  return BitCast(i32, values + shifter) - BitCast(i32, shifter);
}

}  // namespace sotto::simd
