#include "bench/routines/family.hpp"

namespace bench {
namespace {

/// L L^H, from the lower triangle of `factor`.
dense from_cholesky(const dense& factor) {
  const dense L = lower_triangle(factor);
  return L * adjoint(L);
}

/// x = L u with ||u|| < 1 leaves L L^H - x x^H positive definite.
void make_downdate(problem& inputs, std::mt19937& random) {
  make_lower(inputs, random);
  inputs[b] = 0.5L / std::sqrt(static_cast<real>(inputs[a].rows)) * (inputs[a] * inputs[b]);
}

real potrf_error(const problem& x, const problem& y) { return factor_error(x[a], from_cholesky(y[a])); }
real potrs_error(const problem& x, const problem& y) { return solve_error(from_cholesky(x[a]), y[b], x[b]); }
real potri_error(const problem& x, const problem& y) { return inverse_error(from_cholesky(x[a]), hermitian(y[a])); }

real posv_error(const problem& x, const problem& y) {
  return std::max(potrf_error(x, y), solve_error(x[a], y[b], x[b]));
}

template <int Sign>
real update_error(const problem& x, const problem& y) {
  return factor_error(from_cholesky(x[a]) + number(Sign) * x[b] * adjoint(x[b]), from_cholesky(y[a]));
}

}  // namespace

family cholesky_routines() {
  const auto factor_and_vector = [](int n, int, int) { return list{in_out(n, n), scratch(in_out(n))}; };
  // clang-format off
  return {
      {"potrf", n_alone, has_info, [](int n, int, int) { return list{in_out(n, n)}; },
       make_definite, potrf_error},
      {"potrs", n_alone, 0, [](int n, int, int) { return list{in(n, n), in_out(n)}; },
       make_triangles, potrs_error},
      {"posv", n_alone, has_info, [](int n, int, int) { return list{in_out(n, n), in_out(n)}; },
       make_definite, posv_error},
      {"potri", n_alone, has_info, [](int n, int, int) { return list{in_out(n, n)}; },
       make_triangles, potri_error},
      {"cholesky_update", n_alone, has_info, factor_and_vector, make_triangles, update_error<1>},
      {"cholesky_downdate", n_alone, has_info, factor_and_vector, make_downdate, update_error<-1>},
  };
  // clang-format on
}

}  // namespace bench
