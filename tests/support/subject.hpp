// A subject is one compiled call of one routine, with its types erased. The checks see only this description, so they
// are compiled once, and a test file compiles nothing but kernels.
#pragma once

#include <array>
#include <string>

#include <smalti/core/config.hpp>
#include <smalti/host/launch.hpp>

#include "support/dense.hpp"
#include "support/executor.hpp"

namespace support {

/// floored_potrf is potrf with alpha as its pivot floor.
enum class routine { dot, nrm2, gemv, gemm, trsv, trsm, potrf, floored_potrf, potrs, posv, getrf, getrs, gesv };

/// How an operand is passed. Triangles are those of the operand as the routine sees it, after any transpose.
namespace as {
enum flag : unsigned {
  packed = 0,
  row_major = 1U << 0U,
  padded = 1U << 1U,  // With a leading dimension, or for a vector an increment
  transposed = 1U << 2U,
  lower = 1U << 3U,
  upper = 1U << 4U,
  unit = 1U << 5U,
  run_time = 1U << 6U,  // With run-time extents, though the subject's are static
  tile = 1U << 7U,
  raw = 1U << 8U,  // Pivots as an int*
  pointers = 1U << 9U,
  interleaved = 1U << 10U,
  plain = 1U << 11U,  // To a host call, as a view and not a batch
  // These follow from the routine.
  output = 1U << 12U,
  pivots = 1U << 13U,
  symmetric = 1U << 14U,
  vector = 1U << 15U,
};
}  // namespace as

/// A is m x k and C is m x n in a product, A is m x m and B is m x n in a solve, and A is m x n in getrf.
struct extents {
  int m = 1, n = 1, k = 1;
};

struct operand_spec {
  int rows = 0, cols = 0;
  unsigned flags = 0;

  constexpr bool has(unsigned any_of) const { return (flags & any_of) != 0; }
};

inline constexpr int most_operands = 3;

struct signature {
  int count;
  std::array<operand_spec, most_operands> operands;
};

/// The matrix and vector arguments of a routine, in order.
constexpr signature signature_of(routine which, extents size) {
  const int m = size.m;
  const int n = size.n;
  const int k = size.k;
  switch (which) {
    case routine::dot:
      return {2, {{{m, 1}, {m, 1}}}};
    case routine::nrm2:
      return {1, {{{m, 1}}}};
    case routine::gemv:
      return {3, {{{m, k}, {k, 1}, {m, 1, as::output}}}};
    case routine::gemm:
      return {3, {{{m, k}, {k, n}, {m, n, as::output}}}};
    case routine::trsv:
      return {2, {{{m, m}, {m, 1, as::output}}}};
    case routine::trsm:
      return {2, {{{m, m}, {m, n, as::output}}}};
    case routine::potrf:
    case routine::floored_potrf:
      return {1, {{{m, m, as::symmetric | as::output}}}};
    case routine::potrs:
      return {2, {{{m, m, as::symmetric}, {m, n, as::output}}}};
    case routine::posv:
      return {2, {{{m, m, as::symmetric | as::output}, {m, n, as::output}}}};
    case routine::getrf:
      return {2, {{{m, n, as::output}, {m < n ? m : n, 1, as::pivots | as::output}}}};
    case routine::getrs:
      return {3, {{{m, m}, {m, 1, as::pivots}, {m, n, as::output}}}};
    case routine::gesv:
      break;
  }
  return {3, {{{m, m, as::output}, {m, 1, as::pivots | as::output}, {m, n, as::output}}}};
}

/// Whether the routine returns a scalar, and not an info.
constexpr bool is_reduction(routine which) { return which == routine::dot || which == routine::nrm2; }

/// Where one operand of a batch lies.
struct operand_data {
  void* data;  // The first item, or the array of pointers
  int rows, cols;
  sm::index_t leading;    // Or a vector's increment
  sm::index_t footprint;  // The elements that one item spans
  sm::index_t stride;     // Between items, or the pitch of an interleaved batch
  bool usual_stride;      // Whether the stride can go unsaid
  int shared_offset;      // In bytes, within an item's part of shared memory
};

struct arguments {
  operand_data operands[most_operands];  // NOLINT(modernize-avoid-c-arrays): device code cannot use std::array.
  double alpha, beta;
  int count;
  void* results;     // An info or a scalar for each member of each item's scope
  int shared_bytes;  // For each item, if its operands are to be moved to shared memory for the call
};

enum class caller { kernel, host, serial };

struct subject {
  routine which;
  precision type;
  extents size;  // sm::dynamic where the extent is free
  signature passed;
  caller from;
  int members;  // Of the scope: sm::dynamic for sm::block{}
  bool is_block;
  sm::status (*call)(const executor&, const sm::launch_config&, const arguments&);
};

std::string name_of(const subject& tested);

}  // namespace support
