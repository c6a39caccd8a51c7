// The 2 x 2 and 3 x 3 routines from the host. `info` is in device memory, and gets what each item's call returned.
#pragma once

#include <smalti/host/arguments.hpp>
#include <smalti/host/run_batch.hpp>
#include <smalti/lapack/closest_rotation.hpp>
#include <smalti/lapack/eig3.hpp>
#include <smalti/tuning/sm90/small.hpp>

namespace smalti {
namespace detail {

struct tiny_eigen_routine {
  template <class Team, class Matrix, class Values, class Vectors>
  SMALTI_INLINE int operator()(Team team, Matrix A, Values w, Vectors V) const {
    return tiny::eigen<Matrix::static_rows>(team, as_lower(A), w, V);
  }
};

struct tiny_svd_routine {
  template <class Team, class Matrix, class Left, class Values, class Right>
  SMALTI_INLINE int operator()(Team team, Matrix A, Left U, Values sigma, Right V) const {
    return tiny::singular<Matrix::static_rows>(team, A, U, sigma, V);
  }
};

struct tiny_rotation_routine {
  template <class Team, class Matrix, class Rotation>
  SMALTI_INLINE int operator()(Team team, Matrix A, Rotation R) const {
    return tiny::nearest_rotation(team, A, R);
  }
};

struct tiny_planner {
  static constexpr batch_plan plan = sm90::tiny_plan;
};

template <class Batch>
struct named_batch {
  const char* name;
  Batch batch;
};

template <class Operand>
auto named_result(const char* name, Operand X) {
  return named_batch<decltype(as_batch(X))>{name, as_batch(X)};
}

/// All sizes are static, so the compiler has checked them.
template <class Routine, class Executor, class Matrix, class... Results>
status run_tiny(const char* routine, Executor executor, int* info, Matrix A, Results... results) {
  const auto matrices = as_batch(A);
  argument_check check(routine, matrices, results.batch...);
  check.input("A", matrices);
  (check.output(results.name, results.batch), ...);
  check.results("info", info);
  if (check.ends_call()) return check.verdict();
  return run_planned<tiny_planner>(executor, job(Routine{}, info, check.count()), reads(matrices),
                                   writes(results.batch)...);
}

}  // namespace detail

/// Writes the ascending eigenvalues and the eigenvectors of each symmetric 3 x 3 item of A.
template <class Executor, class Matrix, class Values, class Vectors, detail::if_executor<Executor> = 0>
status eig3(Executor executor, Matrix A, Values w, Vectors V, int* info) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_TINY_EIGEN(eig3, 3, A, w, V)
  {
    return detail::run_tiny<detail::tiny_eigen_routine>("eig3", executor, info, A, detail::named_result("w", w),
                                                        detail::named_result("V", V));
  }
}

/// Writes the ascending eigenvalues and the eigenvectors of each symmetric 2 x 2 item of A.
template <class Executor, class Matrix, class Values, class Vectors, detail::if_executor<Executor> = 0>
status eig2(Executor executor, Matrix A, Values w, Vectors V, int* info) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_TINY_EIGEN(eig2, 2, A, w, V)
  {
    return detail::run_tiny<detail::tiny_eigen_routine>("eig2", executor, info, A, detail::named_result("w", w),
                                                        detail::named_result("V", V));
  }
}

/// Factors each 3 x 3 item of A as U diag(sigma) V^T.
template <class Executor, class Matrix, class Left, class Values, class Right, detail::if_executor<Executor> = 0>
status svd3(Executor executor, Matrix A, Left U, Values sigma, Right V, int* info) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_TINY_SVD(svd3, 3, A, U, sigma, V)
  {
    return detail::run_tiny<detail::tiny_svd_routine>("svd3", executor, info, A, detail::named_result("U", U),
                                                      detail::named_result("sigma", sigma),
                                                      detail::named_result("V", V));
  }
}

/// Factors each 2 x 2 item of A as U diag(sigma) V^T.
template <class Executor, class Matrix, class Left, class Values, class Right, detail::if_executor<Executor> = 0>
status svd2(Executor executor, Matrix A, Left U, Values sigma, Right V, int* info) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_TINY_SVD(svd2, 2, A, U, sigma, V)
  {
    return detail::run_tiny<detail::tiny_svd_routine>("svd2", executor, info, A, detail::named_result("U", U),
                                                      detail::named_result("sigma", sigma),
                                                      detail::named_result("V", V));
  }
}

/// Writes the rotation that is nearest to each 2 x 2 or 3 x 3 item of A.
template <class Executor, class Matrix, class Rotation, detail::if_executor<Executor> = 0>
status closest_rotation(Executor executor, Matrix A, Rotation R, int* info) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_CLOSEST_ROTATION(A, R)
  {
    return detail::run_tiny<detail::tiny_rotation_routine>("closest_rotation", executor, info, A,
                                                           detail::named_result("R", R));
  }
}

}  // namespace smalti
