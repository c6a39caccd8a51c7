// getrf, getrs and gesv from the host. `info` is in device memory, and gets what each item's call returned.
#pragma once

#include <smalti/host/arguments.hpp>
#include <smalti/host/run_batch.hpp>
#include <smalti/lapack/gesv.hpp>

namespace smalti {
namespace detail {

struct getrf_routine {
  template <class Team, class Matrix, class Pivots>
  SMALTI_INLINE int operator()(Team team, Matrix A, Pivots pivots) const {
    return getrf(team, A, pivots);
  }
};

struct getrs_routine {
  template <class Team, class Matrix, class Pivots, class Sides>
  SMALTI_INLINE int operator()(Team team, Matrix A, Pivots pivots, Sides B) const {
    return getrs(team, A, pivots, B);
  }
};

struct gesv_routine {
  template <class Team, class Matrix, class Pivots, class Sides>
  SMALTI_INLINE int operator()(Team team, Matrix A, Pivots pivots, Sides B) const {
    return gesv(team, A, pivots, B);
  }
};

template <class Matrices>
int steps_of(const Matrices& A) {
  return min(A.shape().rows(), A.shape().cols());
}

template <class Batch>
bool is_shared([[maybe_unused]] const Batch& A) {
  if constexpr (Batch::is_strided) {
    return A.stride == 0;
  } else {
    return false;
  }
}

/// The pivots of a batch of matrices. A bare pointer holds one set for each matrix, so a shared matrix shares its set.
template <class Pivots, class Matrices>
auto pivot_batch(Pivots pivots, const Matrices& A) {
  if constexpr (is_pointer<Pivots>) {
    using item = matrix_view<std::remove_pointer_t<Pivots>, static_steps<typename Matrices::item>, 1, 1, 0>;
    return batch(item(pivots, steps_of(A), 1, 1, 0), A.count, is_shared(A) ? 0 : steps_of(A));
  } else {
    return as_batch(pivots);
  }
}

}  // namespace detail

/// Overwrites each item of A with its LU factors, and writes its pivots.
template <class Executor, class Matrix, class Pivots, detail::if_executor<Executor> = 0>
status getrf(Executor executor, Matrix A, Pivots pivots, int* info) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_GETRF(A, pivots)
  {
    const auto matrices = detail::as_batch(A);
    const auto exchanges = detail::pivot_batch(pivots, matrices);
    detail::argument_check check("getrf", matrices, exchanges);
    check.output("A", matrices);
    check.output("pivots", exchanges);
    check.extents("pivots", exchanges, detail::steps_of(matrices), 1);
    check.results("info", info);
    if (check.ends_call()) return check.verdict();
    return detail::run_solver<detail::method::pivoted_lu, 0>(executor,
                                                             job(detail::getrf_routine{}, info, check.count()),
                                                             detail::updates(matrices), detail::writes(exchanges));
  }
}

/// Solves A X = B for each item from the factors of getrf, and overwrites B with X. An item with a pivot out of range
/// keeps its B, and gets an info of -2 if `info` is given.
template <class Executor, class Matrix, class Pivots, class Sides, detail::if_executor<Executor> = 0>
status getrs(Executor executor, Matrix A, Pivots pivots, Sides B, int* info = nullptr) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_GETRS(A, pivots, B)
  {
    const auto matrices = detail::as_batch(A);
    const auto exchanges = detail::pivot_batch(pivots, matrices);
    const auto sides = detail::as_batch(B);
    const int n = matrices.shape().rows();
    const bool is_transposed = detail::pivot_view_for<Pivots>::static_cols != 1;
    detail::argument_check check("getrs", matrices, exchanges, sides);
    check.input("A", matrices);
    check.system(matrices, "B", sides);
    check.input("pivots", exchanges);
    check.extents("pivots", exchanges, is_transposed ? 1 : n, is_transposed ? n : 1);
    if (info != nullptr) check.results("info", info);
    if (check.ends_call()) return check.verdict();
    return detail::run_solver<detail::method::substitution, detail::static_sides<detail::view_for<Sides>>>(
        executor, job(detail::getrs_routine{}, info, check.count()), detail::reads(matrices), detail::reads(exchanges),
        detail::updates(sides));
  }
}

/// Solves A X = B for each item. Overwrites A and the pivots as getrf does and, where info is 0, B with X.
template <class Executor, class Matrix, class Pivots, class Sides, detail::if_executor<Executor> = 0>
status gesv(Executor executor, Matrix A, Pivots pivots, Sides B, int* info) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_GESV(A, pivots, B)
  {
    const auto matrices = detail::as_batch(A);
    const auto exchanges = detail::pivot_batch(pivots, matrices);
    const auto sides = detail::as_batch(B);
    detail::argument_check check("gesv", matrices, exchanges, sides);
    check.output("A", matrices);
    check.system(matrices, "B", sides);
    check.output("pivots", exchanges);
    check.extents("pivots", exchanges, detail::steps_of(matrices), 1);
    check.results("info", info);
    if (check.ends_call()) return check.verdict();
    return detail::run_solver<detail::method::pivoted_lu, detail::static_sides<detail::view_for<Sides>>>(
        executor, job(detail::gesv_routine{}, info, check.count()), detail::updates(matrices),
        detail::writes(exchanges), detail::updates(sides));
  }
}

}  // namespace smalti
