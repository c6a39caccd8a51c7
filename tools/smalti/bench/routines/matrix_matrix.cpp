// alpha is 1 and beta is 0. On complex numbers, the symmetric routines are the Hermitian ones.
#include "bench/routines/family.hpp"

namespace bench {
namespace {

real syrk_error(const problem& x, const problem& y) { return lower_error(y[b], product(x[a], adjoint(x[a]))); }

real syr2k_error(const problem& x, const problem& y) {
  const expected half = product(x[a], adjoint(x[b]));
  return lower_error(y[c], half + expected{adjoint(half.value), transposed(half.scale)});
}

}  // namespace

family matrix_matrix_routines() {
  // clang-format off
  return {
      {"gemm", m_by_n_by_k, 0, [](int m, int n, int k) { return list{in(m, k), in(k, n), out(m, n)}; },
       leave_uniform, product_error},
      {"syrk", m_by_n, 0, [](int n, int k, int) { return list{in(n, k), out(n, n)}; },
       leave_uniform, syrk_error},
      {"syr2k", m_by_n, 0, [](int n, int k, int) { return list{in(n, k), in(n, k), out(n, n)}; },
       leave_uniform, syr2k_error},
      {"symm", m_by_n, 0, [](int m, int n, int) { return list{in(m, m), in(m, n), out(m, n)}; },
       make_hermitian<a>, product_error},
      {"trmm", m_by_n, 0, [](int m, int n, int) { return list{in(m, m), in_out(m, n)}; },
       make_lower, trmm_error},
      {"trsm", m_by_n, 0, [](int m, int n, int) { return list{in(m, m), in_out(m, n)}; },
       make_triangles, trsm_error},
  };
  // clang-format on
}

}  // namespace bench
