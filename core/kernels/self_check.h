#pragma once

namespace sotto {

/// Whether the matrix product gives right results here. The baseline compiler of V8 11 (Node 20) loses the sum of a
/// relaxed dot product without any error, so a host asks this before it trusts the relaxed build.
bool kernels_work();

}  // namespace sotto
