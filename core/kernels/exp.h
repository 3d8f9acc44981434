#pragma once

#include "core/kernels/simd.h"

namespace sotto::simd {

/// e^x to five digits, with x clamped to what a float can hold. Highway's `Exp` converts floats to integers,
/// which is slow in WebAssembly.
HWY_INLINE F32 exp(F32 x) {
  const F32 power = Clamp(x * Set(f32, 1.44269504f), Set(f32, -125.0f), Set(f32, 125.0f));
  const I32 whole = round_small(power);
  const F32 rest = power - ConvertTo(f32, whole);
  // The Taylor series of 2^rest, for rest in -0.5..0.5.
  F32 series = MulAdd(Set(f32, 1.3333558e-3f), rest, Set(f32, 9.6181291e-3f));
  series = MulAdd(series, rest, Set(f32, 5.5504109e-2f));
  series = MulAdd(series, rest, Set(f32, 0.24022651f));
  series = MulAdd(series, rest, Set(f32, 0.69314718f));
  series = MulAdd(series, rest, Set(f32, 1.0f));
  return BitCast(f32, BitCast(i32, series) + ShiftLeft<23>(whole));
}

}  // namespace sotto::simd
