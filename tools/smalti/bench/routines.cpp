#include "bench/routines.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

namespace bench {
namespace {

using list = per_slot<operand>;

constexpr operand none{};
constexpr operand in(int rows, int cols = 1) { return {rows, cols, true, false}; }
constexpr operand out(int rows, int cols = 1) { return {rows, cols, false, true}; }
constexpr operand in_out(int rows, int cols = 1) { return {rows, cols, true, true}; }

/// A uniform matrix makes LU swap rows at almost every step.
void leave_uniform(problem& /*inputs*/, std::mt19937& /*random*/) {}

/// Makes both triangles of A well conditioned.
void make_triangles(problem& inputs, std::mt19937& /*random*/) {
  dense& A = inputs[a];
  for (real& value : A.values) value /= std::sqrt(static_cast<real>(A.rows));
  for (int i = 0; i < A.rows; ++i) A(i, i) = 1 + std::abs(A(i, i));
}

void make_definite(problem& inputs, std::mt19937& random) {
  make_triangles(inputs, random);
  inputs[a] = from_cholesky(inputs[a]);
}

void make_lu(problem& inputs, std::mt19937& random) {
  make_triangles(inputs, random);
  const int n = inputs[a].rows;
  for (int i = 0; i < n; ++i) inputs[pivots](i) = std::uniform_int_distribution<int>(i + 1, n)(random);
}

real gemm_error(const problem& x, const problem& y) { return product_error(x[a], x[b], y[c]); }
real trsm_error(const problem& x, const problem& y) { return solve_error(lower_triangle(x[a]), y[b], x[b]); }
real potrf_error(const problem& x, const problem& y) { return factor_error(x[a], from_cholesky(y[a])); }
real potrs_error(const problem& x, const problem& y) { return solve_error(from_cholesky(x[a]), y[b], x[b]); }
real posv_error(const problem& x, const problem& y) {
  return std::max(potrf_error(x, y), solve_error(x[a], y[b], x[b]));
}

real getrf_error(const problem& x, const problem& y) {
  // Partial pivoting keeps the multipliers within 1, give or take the rounding of a reciprocal.
  constexpr real largest_multiplier = 1 + 4 * std::numeric_limits<float>::epsilon();
  for (int j = 0; j < y[a].cols; ++j) {
    for (int i = j + 1; i < y[a].rows; ++i) {
      if (std::abs(y[a](i, j)) > largest_multiplier) return std::numeric_limits<real>::infinity();
    }
  }
  return factor_error(x[a], from_lu(y[a], y[pivots]));
}
real getrs_error(const problem& x, const problem& y) { return solve_error(from_lu(x[a], x[pivots]), y[b], x[b]); }
real gesv_error(const problem& x, const problem& y) {
  return std::max(getrf_error(x, y), solve_error(x[a], y[b], x[b]));
}

int implied_extent(const routine& op, const shape& size) { return op.implied == other_extents::equal ? size[0] : 1; }

}  // namespace

const std::vector<routine>& routines() {
  constexpr auto equal = other_extents::equal;
  constexpr auto one = other_extents::one;
  // clang-format off
  static const std::vector<routine> table = {
      {"gemm", 3, equal, false, [](int m, int n, int k) { return list{in(m, k), in(k, n), out(m, n), none}; },
       leave_uniform, gemm_error},
      {"gemv", 2, equal, false, [](int m, int n, int) { return list{in(m, n), in(n), out(m), none}; },
       leave_uniform, gemm_error},
      {"trsm", 2, equal, false, [](int m, int n, int) { return list{in(m, m), in_out(m, n), none, none}; },
       make_triangles, trsm_error},
      {"potrf", 1, one, true, [](int n, int, int) { return list{in_out(n, n), none, none, none}; },
       make_definite, potrf_error},
      {"potrs", 1, one, false, [](int n, int, int) { return list{in(n, n), in_out(n), none, none}; },
       make_triangles, potrs_error},
      {"posv", 1, one, true, [](int n, int, int) { return list{in_out(n, n), in_out(n), none, none}; },
       make_definite, posv_error},
      {"getrf", 1, one, true, [](int n, int, int) { return list{in_out(n, n), none, none, out(n)}; },
       leave_uniform, getrf_error},
      {"getrs", 2, one, false, [](int n, int sides, int) { return list{in(n, n), in_out(n, sides), none, in(n)}; },
       make_lu, getrs_error},
      {"gesv", 2, one, true, [](int n, int sides, int) { return list{in_out(n, n), in_out(n, sides), none, out(n)}; },
       leave_uniform, gesv_error},
  };
  // clang-format on
  return table;
}

const routine& find_routine(std::string_view name) {
  std::vector<std::string_view> known;
  for (const routine& op : routines()) {
    if (op.name == name) return op;
    known.push_back(op.name);
  }
  throw std::runtime_error(fmt::format("'{}' is not an operation. Choose from {}.", name, fmt::join(known, ", ")));
}

per_slot<operand> job::operands() const {
  shape extents = size;
  extents.resize(3, implied_extent(*op, size));
  return op->operands(extents[0], extents[1], extents[2]);
}

std::size_t job::item_bytes(slot which) const {
  const std::size_t scalar_bytes = type == scalar::f32 ? sizeof(float) : sizeof(double);
  return operands()[which].elements() * (which == pivots ? sizeof(int) : scalar_bytes);
}

std::size_t job::floor_bytes() const {
  const per_slot<operand> all = operands();
  std::size_t bytes = 0;
  for (const slot which : slots) {
    if (all[which].read) bytes += item_bytes(which);
    if (all[which].written) bytes += item_bytes(which);
  }
  return bytes;
}

std::string job::label() const {
  return fmt::format("{} {} {}, batch {}", op->name, name_of(type), name_of(size), count);
}

shape shortest(const routine& op, const shape& size) {
  const auto is_implied = [&](int extent) { return extent == implied_extent(op, size); };
  return std::all_of(size.begin() + 1, size.end(), is_implied) ? shape{size[0]} : size;
}

int full_batch(const routine& op, scalar type, const shape& size) {
  const job one{&op, type, size, 1};
  return static_cast<int>((std::size_t{256} << 20) /
                          std::max({one.item_bytes(a), one.item_bytes(b), one.item_bytes(c)}));
}

std::string_view name_of(scalar type) { return type == scalar::f32 ? "f32" : "f64"; }

std::string name_of(const shape& size) { return fmt::format("{}", fmt::join(size, "x")); }

}  // namespace bench
