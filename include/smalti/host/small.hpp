// The 2 x 2 and 3 x 3 routines from the host. `info` is in device memory, and gets what each item's call returned.
#pragma once

#include <smalti/host/run_entries.hpp>
#include <smalti/lapack/closest_rotation.hpp>
#include <smalti/lapack/eig3.hpp>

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

/// All sizes are static, so the compiler has checked them.
template <operation Op, class Routine, class Executor, class Matrix, class... Results>
status run_tiny(Executor executor, int* info, Matrix A, Results... results) {
  const auto matrices = as_batch(A);
  argument_check check(Op, matrices, results.batch...);
  check.input("A", matrices);
  (check.output(results.name, results.batch), ...);
  check.results("info", info);
  if (check.ends_call()) return check.verdict();
  return run_advised<Op>(executor, job(Routine{}, info, check.count()), reads(matrices), writes(results.batch)...);
}

}  // namespace detail

/// Writes the ascending eigenvalues and the eigenvectors of each symmetric 3 x 3 item of A.
template <class Executor, class Matrix, class Values, class Vectors, detail::if_executor<Executor> = 0>
status eig3(Executor executor, Matrix A, Values w, Vectors V, int* info) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_TINY_EIGEN(eig3, 3, A, w, V)
  {
    return detail::run_tiny<operation::eig3, detail::tiny_eigen_routine>(
        executor, info, A, detail::updated_operand("w", w), detail::updated_operand("V", V));
  }
}

/// Writes the ascending eigenvalues and the eigenvectors of each symmetric 2 x 2 item of A.
template <class Executor, class Matrix, class Values, class Vectors, detail::if_executor<Executor> = 0>
status eig2(Executor executor, Matrix A, Values w, Vectors V, int* info) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_TINY_EIGEN(eig2, 2, A, w, V)
  {
    return detail::run_tiny<operation::eig2, detail::tiny_eigen_routine>(
        executor, info, A, detail::updated_operand("w", w), detail::updated_operand("V", V));
  }
}

/// Factors each 3 x 3 item of A as U diag(sigma) V^T.
template <class Executor, class Matrix, class Left, class Values, class Right, detail::if_executor<Executor> = 0>
status svd3(Executor executor, Matrix A, Left U, Values sigma, Right V, int* info) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_TINY_SVD(svd3, 3, A, U, sigma, V)
  {
    return detail::run_tiny<operation::svd3, detail::tiny_svd_routine>(
        executor, info, A, detail::updated_operand("U", U), detail::updated_operand("sigma", sigma),
        detail::updated_operand("V", V));
  }
}

/// Factors each 2 x 2 item of A as U diag(sigma) V^T.
template <class Executor, class Matrix, class Left, class Values, class Right, detail::if_executor<Executor> = 0>
status svd2(Executor executor, Matrix A, Left U, Values sigma, Right V, int* info) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_TINY_SVD(svd2, 2, A, U, sigma, V)
  {
    return detail::run_tiny<operation::svd2, detail::tiny_svd_routine>(
        executor, info, A, detail::updated_operand("U", U), detail::updated_operand("sigma", sigma),
        detail::updated_operand("V", V));
  }
}

/// Writes the rotation that is nearest to each 2 x 2 or 3 x 3 item of A.
template <class Executor, class Matrix, class Rotation, detail::if_executor<Executor> = 0>
status closest_rotation(Executor executor, Matrix A, Rotation R, int* info) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_CLOSEST_ROTATION(A, R)
  {
    return detail::run_tiny<operation::closest_rotation, detail::tiny_rotation_routine>(
        executor, info, A, detail::updated_operand("R", R));
  }
}

}  // namespace smalti
