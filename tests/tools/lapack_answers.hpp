// Right answers to the benchmark's factorisations, from LAPACK. Its complex routines keep real problems real.
#pragma once

#include <complex>

#define lapack_complex_float std::complex<float>
#define lapack_complex_double std::complex<double>
#include <lapacke.h>

#include <map>

#include "bench/routines.hpp"

namespace bench {

/// Each turns a problem into its result.
using answers = std::map<std::string_view, void (*)(problem&)>;

/// Lends a matrix to LAPACK as an array of T, and takes it back at the end of the statement.
template <class T>
class lent {
 public:
  explicit lent(dense& A) : owner_(A) {
    for (const number z : A.values) {
      if constexpr (std::is_arithmetic_v<T>) {
        copy_.push_back(static_cast<T>(z.real()));
      } else {
        copy_.push_back(T(z));
      }
    }
  }
  lent(const lent&) = delete;
  lent& operator=(const lent&) = delete;
  ~lent() { std::copy(copy_.begin(), copy_.end(), owner_.values.begin()); }

  operator T*() { return copy_.data(); }

 private:
  dense& owner_;
  std::vector<T> copy_;
};

namespace lapack {

using Z = lent<std::complex<double>>;
using D = lent<double>;
using I = lent<int>;
constexpr int by_columns = LAPACK_COL_MAJOR;

inline int m(const problem& x) { return x[a].rows; }
inline int n(const problem& x) { return x[a].cols; }

inline void potrf(dense& A) { LAPACKE_zpotrf(by_columns, 'L', A.rows, Z(A), A.rows); }
inline void potrs(problem& x) { LAPACKE_zpotrs(by_columns, 'L', n(x), 1, Z(x[a]), n(x), Z(x[b]), n(x)); }
inline void getrf(problem& x) { LAPACKE_zgetrf(by_columns, n(x), n(x), Z(x[a]), n(x), I(x[b])); }

inline void trsm(problem& x) {
  LAPACKE_ztrtrs(by_columns, 'L', 'N', 'N', n(x), x[b].cols, Z(x[a]), n(x), Z(x[b]), n(x));
}

template <int Sign>
void update(problem& x) {
  x[a] = lower_triangle(x[a]) * adjoint(lower_triangle(x[a])) + number(Sign) * x[b] * adjoint(x[b]);
  potrf(x[a]);
}

inline dense pivots_of(const problem& x) {
  return x[b].rows > 0 ? x[b] : tabulate(n(x), 1, [](int i, int) { return i + 1; });
}

inline void getrs(problem& x) {
  dense pivots = pivots_of(x);
  LAPACKE_zgetrs(by_columns, 'N', n(x), x[c].cols, Z(x[a]), n(x), I(pivots), Z(x[c]), n(x));
}

inline void sytrs(problem& x) {
  dense pivots = pivots_of(x);
  LAPACKE_dsytrs(by_columns, 'L', n(x), x[c].cols, D(x[a]), n(x), I(pivots), D(x[c]), n(x));
}

/// LU without pivoting, which LAPACK lacks. Of a symmetric matrix, the lower triangle becomes L and D.
inline void eliminate(problem& x) {
  dense& A = x[a];
  for (int k = 0; k < A.rows; ++k) {
    for (int i = k + 1; i < A.rows; ++i) {
      A(i, k) /= A(k, k);
      for (int j = k + 1; j < A.rows; ++j) A(i, j) -= A(i, k) * A(k, j);
    }
  }
}

inline number determinant(problem& x) {
  getrf(x);
  number product = 1;
  for (int i = 0; i < n(x); ++i) product *= x[a](i, i) * real(x[b].index(i) == i + 1 ? 1 : -1);
  return product;
}

inline void inertia(problem& x) {
  // A solve with the identity gives the inverse, whose eigenvalues have the same signs.
  problem system = {x[a], x[b], identity(n(x))};
  sytrs(system);
  dense w(n(x), 1);
  LAPACKE_dsyev(by_columns, 'N', 'L', n(x), D(system[c]), n(x), D(w));
  x[c] = dense(4, 1);
  for (const number value : w.values) x[c](value.real() > 0 ? 0 : 1) += 1;
}

inline void gels(problem& x, slot sides) {
  LAPACKE_zgels(by_columns, 'N', m(x), n(x), 1, Z(x[a]), m(x), Z(x[sides]), x[sides].rows);
}

inline void syev(problem& x) {
  x[c] = x[a];
  LAPACKE_zheev(by_columns, 'V', 'L', n(x), Z(x[c]), n(x), D(x[b]));
}

inline void svd(dense A, dense& U, dense& sigma, dense& V) {
  V = adjoint(V);
  std::vector<double> unused(sigma.rows);
  LAPACKE_zgesvd(by_columns, 'S', 'S', A.rows, A.cols, Z(A), A.rows, D(sigma), Z(U), U.rows, Z(V), V.rows,
                 unused.data());
  V = adjoint(V);
}

inline void gesvd(problem& x) { svd(x[a], x[b], x[c], x[d]); }

inline dense diagonal(const dense& w) {
  return tabulate(w.rows, w.rows, [&](int i, int j) { return i == j ? std::max<real>(w(i).real(), 0) : 0; });
}

inline void closest_rotation(problem& x) {
  dense U(3, 3), sigma(3, 1), V(3, 3);
  svd(x[a], U, sigma, V);
  problem square = {x[a], dense(3, 1)};
  dense signs = identity(3);
  signs(2, 2) = determinant(square).real() < 0 ? -1 : 1;
  x[b] = U * signs * adjoint(V);
}

// clang-format off
inline const answers table = {
    {"trsv", trsm}, {"trsm", trsm},
    {"potrf", [](problem& x) { potrf(x[a]); }},
    {"potrs", potrs},
    {"posv", [](problem& x) { potrf(x[a]), potrs(x); }},
    {"potri", [](problem& x) { LAPACKE_zpotri(by_columns, 'L', n(x), Z(x[a]), n(x)); }},
    {"cholesky_update", update<1>}, {"cholesky_downdate", update<-1>},
    {"getrf", getrf}, {"getrf_unpivoted", eliminate},
    {"getrs", getrs}, {"getrs_unpivoted", getrs},
    {"gesv", [](problem& x) { getrf(x), getrs(x); }},
    {"gesv_unpivoted", [](problem& x) { eliminate(x), getrs(x); }},
    {"laswp", [](problem& x) { LAPACKE_zlaswp(by_columns, n(x), Z(x[a]), m(x), 1, m(x), I(x[b]), 1); }},
    {"inverse", [](problem& x) {
       problem system = {x[a], dense(n(x), 1), identity(n(x))};
       getrf(system), getrs(system);
       x[b] = system[c];
     }},
    {"det", [](problem& x) { x[c](0) = determinant(x); }},
    {"logdet", [](problem& x) {
       const number value = determinant(x);
       x[c].values = {std::log(std::abs(value)), value / std::abs(value)};
     }},
    {"ldlt", [](problem& x) { LAPACKE_dsytrf(by_columns, 'L', n(x), D(x[a]), n(x), I(x[b])); }},
    {"ldlt_unpivoted", eliminate},
    {"ldlt_solve", sytrs}, {"ldlt_solve_unpivoted", sytrs},
    {"inertia", inertia},
    {"geqrf", [](problem& x) { LAPACKE_zgeqrf(by_columns, m(x), n(x), Z(x[a]), m(x), Z(x[b])); }},
    {"orgqr", [](problem& x) { LAPACKE_zungqr(by_columns, m(x), n(x), n(x), Z(x[a]), m(x), Z(x[b])); }},
    {"ormqr", [](problem& x) {
       LAPACKE_zunmqr(by_columns, 'L', 'N', m(x), x[c].cols, m(x), Z(x[a]), m(x), Z(x[b]), Z(x[c]), m(x));
     }},
    {"geqp3", [](problem& x) { LAPACKE_dgeqp3(by_columns, m(x), n(x), D(x[a]), m(x), I(x[b]), D(x[c])); }},
    {"gels", [](problem& x) { gels(x, c); }},
    {"gelsy", [](problem& x) { gels(x, d), x[e](0) = std::min(m(x), n(x)); }},
    {"syev", syev}, {"eig2", syev}, {"eig3", syev},
    {"gesvd", gesvd}, {"svd2", gesvd}, {"svd3", gesvd},
    {"project_psd", [](problem& x) { syev(x), x[a] = x[c] * diagonal(x[b]) * adjoint(x[c]); }},
    {"polar", [](problem& x) {
       svd(x[a], x[c], x[d], x[e]);
       x[a] = x[c] * adjoint(x[e]);
       x[b] = x[e] * diagonal(x[d]) * adjoint(x[e]);
     }},
    {"closest_rotation", closest_rotation},
};
// clang-format on

}  // namespace lapack
}  // namespace bench
