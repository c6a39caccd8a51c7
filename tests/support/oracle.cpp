#include "support/oracle.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <stdexcept>
#include <string>
#include <type_traits>

#define lapack_complex_float std::complex<float>
#define lapack_complex_double std::complex<double>
#include <lapacke.h>

namespace support {
namespace {

/// A copy of a matrix, as LAPACKE takes it.
template <class T>
struct lapack_matrix {
  int rows, cols, leading;
  std::vector<T> elements;

  explicit lapack_matrix(const dense& A) : rows(A.rows), cols(A.cols), leading(std::max(A.rows, 1)) {
    for (int j = 0; j < cols; ++j) {
      for (int i = 0; i < rows; ++i) {
        if constexpr (std::is_floating_point_v<T>) {
          elements.push_back(static_cast<T>(A(i, j)));
        } else {
          elements.push_back(static_cast<T>(A.at(i, j)));
        }
      }
    }
  }

  T* data() { return elements.data(); }

  dense read() const {
    return tabulated(rows, cols, [&](int i, int j) { return number(elements[i + j * rows]); });
  }
};

using complex_matrix = lapack_matrix<number>;

void require_success(const char* routine, int info) {
  if (info != 0) throw std::runtime_error(std::string("LAPACKE's ") + routine + " returned " + std::to_string(info));
}

std::vector<number> reflect(complex_matrix& A) {
  std::vector<number> tau(A.cols);
  require_success("geqrf", LAPACKE_zgeqrf(LAPACK_COL_MAJOR, A.rows, A.cols, A.data(), A.leading, tau.data()));
  return tau;
}

template <class T>
lu_factors lu_by(int (*getrf)(int, int, int, T*, int, int*), const dense& given) {
  lapack_matrix<T> A(given);
  std::vector<int> pivots(std::min(A.rows, A.cols));
  const int info = getrf(LAPACK_COL_MAJOR, A.rows, A.cols, A.data(), A.leading, pivots.data());
  require_success("getrf", std::min(info, 0));
  return {A.read(), {static_cast<int>(pivots.size()), 1, {pivots.begin(), pivots.end()}}, info};
}

number shifted(number z, int exponent) { return {std::ldexp(z.real(), exponent), std::ldexp(z.imag(), exponent)}; }

}  // namespace

dense orthogonal_factor(const dense& A) {
  complex_matrix Q(A);
  const std::vector<number> tau = reflect(Q);
  require_success("ungqr", LAPACKE_zungqr(LAPACK_COL_MAJOR, Q.rows, Q.cols, Q.cols, Q.data(), Q.leading, tau.data()));
  return Q.read();
}

dense triangular_factor(const dense& A) {
  complex_matrix R(A);
  reflect(R);
  return upper_triangle(leading(R.read(), A.cols, A.cols));
}

dense cholesky_factor(const dense& A) {
  complex_matrix L(A);
  require_success("potrf", LAPACKE_zpotrf(LAPACK_COL_MAJOR, 'L', L.rows, L.data(), L.leading));
  return lower_triangle(L.read());
}

lu_factors lu_of(const dense& A, precision type) {
  // Some LAPACK builds invert their pivots, so they get a matrix brought near 1 by an exact scaling.
  const double largest = max_norm(A);
  const int exponent = largest > 0 ? std::ilogb(largest) : 0;
  const dense tame = tabulated(A.rows, A.cols, [&](int i, int j) { return shifted(A.at(i, j), -exponent); });
  lu_factors factors = type == precision::f32   ? lu_by(LAPACKE_sgetrf, tame)
                       : type == precision::f64 ? lu_by(LAPACKE_dgetrf, tame)
                       : type == precision::c32 ? lu_by(LAPACKE_cgetrf, tame)
                                                : lu_by(LAPACKE_zgetrf, tame);
  for (int j = 0; j < A.cols; ++j) {
    for (int i = 0; i < std::min(j + 1, A.rows); ++i) {
      factors.packed.set(i, j, shifted(factors.packed.at(i, j), exponent));
    }
  }
  return factors;
}

dense eigenvalues(const dense& A) {
  complex_matrix work(hermitian_from_lower(A));
  dense w = filled(A.rows, 1, 0);
  require_success("heev",
                  LAPACKE_zheev(LAPACK_COL_MAJOR, 'N', 'L', A.rows, work.data(), work.leading, w.values.data()));
  return w;
}

dense singular_values(const dense& A) {
  complex_matrix work(A);
  dense sigma = filled(std::min(A.rows, A.cols), 1, 0);
  if (sigma.rows == 0) return sigma;
  std::vector<double> unconverged(sigma.rows);
  require_success("gesvd", LAPACKE_zgesvd(LAPACK_COL_MAJOR, 'N', 'N', A.rows, A.cols, work.data(), work.leading,
                                          sigma.values.data(), nullptr, 1, nullptr, 1, unconverged.data()));
  return sigma;
}

}  // namespace support
