// The words in which the families' tables are written.
#pragma once

#include <algorithm>

#include "bench/errors.hpp"
#include "bench/routines.hpp"

namespace bench {

using family = std::vector<routine>;

family reduction_routines();
family entrywise_routines();
family matrix_vector_routines();
family matrix_matrix_routines();
family cholesky_routines();
family lu_routines();
family ldlt_routines();
family qr_routines();
family spectral_routines();

inline constexpr sizing n_alone{1};
inline constexpr sizing m_by_n{2};
inline constexpr sizing m_by_n_by_k{3};
inline constexpr sizing n_by_sides{2, other_extents::one};
constexpr sizing only(int size) { return {1, other_extents::equal, size}; }

using list = per_slot<operand>;

/// Holds the place of the pivots in a routine that does without.
inline constexpr operand none{};

constexpr operand in(int rows, int cols = 1) { return {rows, cols, true, false}; }
constexpr operand out(int rows, int cols = 1) { return {rows, cols, false, true}; }
constexpr operand in_out(int rows, int cols = 1) { return {rows, cols, true, true}; }
constexpr operand reals(operand x) { return {x.rows, x.cols, x.read, x.written, element::real}; }
constexpr operand ints(operand x) { return {x.rows, x.cols, x.read, x.written, element::integer}; }
constexpr operand scratch(operand x) { return {x.rows, x.cols, x.read, x.written, x.holds, true}; }

/// A uniform matrix makes LU swap rows at almost every step.
inline void leave_uniform(problem& /*inputs*/, std::mt19937& /*random*/) {}

/// Makes A and both of its triangles well conditioned.
inline void make_triangles(problem& inputs, std::mt19937& /*random*/) {
  dense& A = inputs[a];
  A = 1 / std::sqrt(static_cast<real>(A.rows)) * A;
  for (int i = 0; i < std::min(A.rows, A.cols); ++i) A(i, i) = 1 + magnitude(A(i, i));
}

/// With zeros above the diagonal, so that a general product can stand in for a triangular one.
inline void make_lower(problem& inputs, std::mt19937& random) {
  make_triangles(inputs, random);
  inputs[a] = lower_triangle(inputs[a]);
}

/// Both triangles are filled, so that a general product can stand in for a symmetric one.
template <slot Which>
void make_hermitian(problem& inputs, std::mt19937& /*random*/) {
  inputs[Which] = hermitian(inputs[Which]);
}

inline void make_definite(problem& inputs, std::mt19937& random) {
  make_lower(inputs, random);
  inputs[a] = hermitian(inputs[a] * adjoint(inputs[a]));
}

// The errors that the matrix-vector and matrix-matrix routines share. x is the problem before the call, and y after.

inline real product_error(const problem& x, const problem& y) { return element_error(y[c], product(x[a], x[b])); }
inline real trmm_error(const problem& x, const problem& y) { return element_error(y[b], product(x[a], x[b])); }
inline real trsm_error(const problem& x, const problem& y) { return solve_error(lower_triangle(x[a]), y[b], x[b]); }

}  // namespace bench
