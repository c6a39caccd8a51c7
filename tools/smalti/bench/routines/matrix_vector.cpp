// alpha is 1 and beta is 0. On complex numbers, the symmetric routines are the Hermitian ones.
#include "bench/routines/family.hpp"

namespace bench {
namespace {

real ger_error(const problem& x, const problem& y) {
  return element_error(y[c], exactly(x[c]) + product(x[a], transposed(x[b])));
}

real syr_error(const problem& x, const problem& y) {
  return lower_error(y[b], exactly(x[b]) + product(x[a], adjoint(x[a])));
}

real syr2_error(const problem& x, const problem& y) {
  return lower_error(y[c], exactly(x[c]) + product(x[a], adjoint(x[b])) + product(x[b], adjoint(x[a])));
}

}  // namespace

family matrix_vector_routines() {
  // clang-format off
  return {
      {"gemv", m_by_n, 0, [](int m, int n, int) { return list{in(m, n), in(n), out(m)}; },
       leave_uniform, product_error},
      {"symv", n_alone, 0, [](int n, int, int) { return list{in(n, n), in(n), out(n)}; },
       make_hermitian<a>, product_error},
      {"ger", m_by_n, 0, [](int m, int n, int) { return list{in(m), in(n), in_out(m, n)}; },
       leave_uniform, ger_error},
      {"syr", n_alone, 0, [](int n, int, int) { return list{in(n), in_out(n, n)}; },
       make_hermitian<b>, syr_error},
      {"syr2", n_alone, 0, [](int n, int, int) { return list{in(n), in(n), in_out(n, n)}; },
       make_hermitian<c>, syr2_error},
      {"trmv", n_alone, 0, [](int n, int, int) { return list{in(n, n), in_out(n)}; },
       make_lower, trmm_error},
      {"trsv", n_alone, 0, [](int n, int, int) { return list{in(n, n), in_out(n)}; },
       make_triangles, trsm_error},
  };
  // clang-format on
}

}  // namespace bench
