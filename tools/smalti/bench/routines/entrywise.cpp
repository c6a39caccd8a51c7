// The routines that write a vector or a matrix entry by entry.
#include "bench/routines/family.hpp"

namespace bench {
namespace {

using constants::alpha, constants::beta, constants::cosine, constants::sine;

/// The error of `result` as p X + q Y.
real sum_error(const dense& result, real p, const dense& X, real q, const dense& Y) {
  return element_error(result, exactly(p * X) + exactly(q * Y));
}

real copy_error(const problem& x, const problem& y) { return equality_error(y[b], x[a]); }
real swap_error(const problem& x, const problem& y) { return std::max(copy_error(x, y), equality_error(y[a], x[b])); }
real fill_error(const problem& x, const problem& y) { return equality_error(y[a], filled(x[a].rows, 1, alpha)); }
real scal_error(const problem& x, const problem& y) { return element_error(y[a], exactly(alpha * x[a])); }
real axpy_error(const problem& x, const problem& y) { return sum_error(y[b], alpha, x[a], 1, x[b]); }
real axpby_error(const problem& x, const problem& y) { return sum_error(y[b], alpha, x[a], beta, x[b]); }

real rot_error(const problem& x, const problem& y) {
  return std::max(sum_error(y[a], cosine, x[a], sine, x[b]), sum_error(y[b], -sine, x[a], cosine, x[b]));
}

/// Element i sums those up to i - Gap.
template <int Gap>
real scan_error(const problem& x, const problem& y) {
  const int n = x[a].rows;
  expected sums{dense(n, 1), dense(n, 1)};
  for (int i = Gap; i < n; ++i) {
    sums.value(i) = (i > 0 ? sums.value(i - 1) : 0) + x[a](i - Gap);
    sums.scale(i) = (i > 0 ? sums.scale(i - 1) : 0) + magnitude(x[a](i - Gap));
  }
  return element_error(y[b], sums);
}

real softmax_error(const problem& x, const problem& y) {
  const dense powers = tabulate(x[a].rows, 1, [&](int i, int) { return std::exp(x[a](i).real()); });
  return element_error(y[b], exactly(1 / norm(powers) * powers));
}

/// The error of `result` as a function of its row and column.
template <class Element>
real formula_error(const dense& result, Element element) {
  return element_error(result, exactly(tabulate(result.rows, result.cols, element)));
}

real transform_error(const problem& x, const problem& y) {
  return formula_error(y[a], [&](int i, int j) { return x[b](i, j) * x[c](i, j); });
}

real clamp_error(const problem& x, const problem& y) {
  return formula_error(y[a], [&](int i, int j) { return std::clamp<real>(x[a](i, j).real(), -alpha, alpha); });
}

real scale_rows_error(const problem& x, const problem& y) {
  return formula_error(y[b], [&](int i, int j) { return x[a](i) * x[b](i, j); });
}

real scale_columns_error(const problem& x, const problem& y) {
  return formula_error(y[b], [&](int i, int j) { return x[a](j) * x[b](i, j); });
}

real identity_error(const problem& x, const problem& y) { return equality_error(y[a], identity(x[a].rows)); }
real shift_error(const problem& x, const problem& y) { return sum_error(y[a], 1, x[a], alpha, identity(x[a].rows)); }
real transpose_error(const problem& x, const problem& y) { return equality_error(y[b], transposed(x[a])); }
real symmetrize_error(const problem& x, const problem& y) { return sum_error(y[a], 0.5, x[a], 0.5, adjoint(x[a])); }

}  // namespace

family entrywise_routines() {
  const auto maps = [](int n, int, int) { return list{in(n), out(n)}; };
  const auto adds = [](int n, int, int) { return list{in(n), in_out(n)}; };
  const auto changes_both = [](int n, int, int) { return list{in_out(n), in_out(n)}; };
  const auto changes_square = [](int n, int, int) { return list{in_out(n, n)}; };
  // clang-format off
  return {
      {"copy", n_alone, 0, maps, leave_uniform, copy_error},
      {"swap", n_alone, 0, changes_both, leave_uniform, swap_error},
      {"fill", n_alone, 0, [](int n, int, int) { return list{out(n)}; }, leave_uniform, fill_error},
      {"scal", n_alone, 0, [](int n, int, int) { return list{in_out(n)}; }, leave_uniform, scal_error},
      {"axpy", n_alone, 0, adds, leave_uniform, axpy_error},
      {"axpby", n_alone, 0, adds, leave_uniform, axpby_error},
      {"rot", n_alone, 0, changes_both, leave_uniform, rot_error},
      {"rotm", n_alone, real_only, changes_both, leave_uniform, rot_error},
      {"inclusive_scan", n_alone, real_only, maps, leave_uniform, scan_error<0>},
      {"exclusive_scan", n_alone, real_only, maps, leave_uniform, scan_error<1>},
      {"softmax", n_alone, real_only, maps, leave_uniform, softmax_error},
      {"transform", m_by_n, real_only, [](int m, int n, int) { return list{out(m, n), in(m, n), in(m, n)}; },
       leave_uniform, transform_error},
      {"clamp", m_by_n, real_only, [](int m, int n, int) { return list{in_out(m, n)}; },
       leave_uniform, clamp_error},
      {"set_identity", n_alone, real_only, [](int n, int, int) { return list{out(n, n)}; },
       leave_uniform, identity_error},
      {"add_to_diagonal", n_alone, real_only, changes_square, leave_uniform, shift_error},
      {"scale_rows", m_by_n, real_only, [](int m, int n, int) { return list{in(m), in_out(m, n)}; },
       leave_uniform, scale_rows_error},
      {"scale_columns", m_by_n, real_only, [](int m, int n, int) { return list{in(n), in_out(m, n)}; },
       leave_uniform, scale_columns_error},
      {"transpose", m_by_n, real_only, [](int m, int n, int) { return list{in(m, n), out(n, m)}; },
       leave_uniform, transpose_error},
      {"symmetrize", n_alone, real_only, changes_square, leave_uniform, symmetrize_error},
  };
  // clang-format on
}

}  // namespace bench
