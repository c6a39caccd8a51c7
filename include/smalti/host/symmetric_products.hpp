// syrk, syr2k, gemmt, symm and their Hermitian forms from the host. Each does for every item what it does in a kernel.
#pragma once

#include <smalti/blas/symm.hpp>
#include <smalti/blas/syrk.hpp>
#include <smalti/host/large/level3/symmetric.hpp>
#include <smalti/host/large/route.hpp>
#include <smalti/host/run_product.hpp>

namespace smalti {
namespace detail {

template <operation Op, class Formula, class Executor, class T, class Left, class Right, class Result>
status run_symmetric(Executor executor, T alpha, Left A, Right B, T beta, Result C) {
  if constexpr (large::is_one_problem<Left, Right, Result>) {
    return large::level3::symmetric_product<Formula>(executor, Op, alpha, A, B, beta, C);
  } else if constexpr (Formula::updates_triangle) {
    return run_product<Op, Formula>(executor, alpha, as_batch(A), as_batch(B), beta, triangle_batch(C));
  } else {
    return run_product<Op, Formula>(executor, alpha, triangle_batch(A), as_batch(B), beta, as_batch(C));
  }
}

/// The formula of gemmt: a general product, of which one triangle is stored.
struct triangle_product : general_product {
  static constexpr bool updates_triangle = true;

  template <class Matrix>
  SMALTI_INLINE static auto result(Matrix C) {
    return formula<product::rank_k>::result(C);
  }
};

template <class Executor, class T, class Left, class Right, class Result>
status run_gemmt(Executor executor, T alpha, Left A, Right B, T beta, Result C) {
  const auto left = as_batch(A);
  const auto right = as_batch(B);
  const auto result = triangle_batch(C);
  const int n = left.shape().rows();
  argument_check check("gemmt", left, right, result);
  check.input("A", left, alpha != T(0));
  check.input("B", right, alpha != T(0));
  check.output("C", result);
  check.extents("B", right, left.shape().cols(), n);
  check.extents("C", result, n, n);
  if (check.ends_call() || n == 0) return check.verdict();
  if constexpr (large::is_one_problem<Left, Right, Result>) {
    namespace one = large::level3;
    const auto multiply = one::multiplier_for<Left, Right, Result>(executor, {});
    return one::symmetric_call<Executor, T>{operation::gemm, false, multiply, multiply}(
        product::rank_k, alpha, one::input_of(A), one::input_of(transposed(B)), beta, one::output_of(result.shape()));
  } else {  // It moves the data that syr2k does, so it takes those plans.
    using call = product_call<operation::syr2k, triangle_product, bare<decltype(left)>, bare<decltype(right)>,
                              bare<decltype(result)>>;
    return call{check.count(), alpha, left, right, beta, result}.run(executor);
  }
}

}  // namespace detail

/// C = alpha A A^T + beta C.
template <class Executor, class Matrix, class Result, detail::if_executor<Executor> = 0>
status syrk(Executor executor, detail::scalar_for<Result> alpha, Matrix A, detail::scalar_for<Result> beta, Result C) {
  using Scope = detail::host;
  using formula = detail::formula<detail::product::rank_k>;
  SMALTI_DETAIL_REQUIRE_RANK_K(syrk, A, C)
  { return detail::run_symmetric<operation::syrk, formula>(executor, alpha, A, A, beta, C); }
}

/// C = alpha A A^H + beta C.
template <class Executor, class Matrix, class Result, detail::if_executor<Executor> = 0>
status herk(Executor executor, detail::real_of<detail::scalar_for<Result>> alpha, Matrix A,
            detail::real_of<detail::scalar_for<Result>> beta, Result C) {
  using Scope = detail::host;
  using T = detail::scalar_for<Result>;
  using formula = detail::hermitian_formula<detail::product::rank_k, T>;
  SMALTI_DETAIL_REQUIRE_RANK_K(herk, A, C)
  { return detail::run_symmetric<operation::herk, formula>(executor, T(alpha), A, A, T(beta), C); }
}

/// C = alpha A B^T + alpha B A^T + beta C.
template <class Executor, class Left, class Right, class Result, detail::if_executor<Executor> = 0>
status syr2k(Executor executor, detail::scalar_for<Result> alpha, Left A, Right B, detail::scalar_for<Result> beta,
             Result C) {
  using Scope = detail::host;
  using formula = detail::formula<detail::product::rank_2k>;
  SMALTI_DETAIL_REQUIRE_RANK_2K(syr2k, A, B, C)
  { return detail::run_symmetric<operation::syr2k, formula>(executor, alpha, A, B, beta, C); }
}

/// C = alpha A B^H + conj(alpha) B A^H + beta C.
template <class Executor, class Left, class Right, class Result, detail::if_executor<Executor> = 0>
status her2k(Executor executor, detail::scalar_for<Result> alpha, Left A, Right B,
             detail::real_of<detail::scalar_for<Result>> beta, Result C) {
  using Scope = detail::host;
  using T = detail::scalar_for<Result>;
  using formula = detail::hermitian_formula<detail::product::rank_2k, T>;
  SMALTI_DETAIL_REQUIRE_RANK_2K(her2k, A, B, C)
  { return detail::run_symmetric<operation::her2k, formula>(executor, alpha, A, B, T(beta), C); }
}

/// C = alpha A B + beta C, in the one triangle.
template <class Executor, class Left, class Right, class Result, detail::if_executor<Executor> = 0>
status gemmt(Executor executor, detail::scalar_for<Result> alpha, Left A, Right B, detail::scalar_for<Result> beta,
             Result C) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_GEMMT(A, B, C)
  { return detail::run_gemmt(executor, alpha, A, B, beta, C); }
}

/// C = alpha A B + beta C for a symmetric A.
template <class Executor, class Left, class Right, class Result, detail::if_executor<Executor> = 0>
status symm(Executor executor, detail::scalar_for<Result> alpha, Left A, Right B, detail::scalar_for<Result> beta,
            Result C) {
  using Scope = detail::host;
  using formula = detail::formula<detail::product::symmetric>;
  SMALTI_DETAIL_REQUIRE_SYMMETRIC_PRODUCT(symm, A, B, C)
  { return detail::run_symmetric<operation::symm, formula>(executor, alpha, A, B, beta, C); }
}

/// C = alpha A B + beta C for a Hermitian A.
template <class Executor, class Left, class Right, class Result, detail::if_executor<Executor> = 0>
status hemm(Executor executor, detail::scalar_for<Result> alpha, Left A, Right B, detail::scalar_for<Result> beta,
            Result C) {
  using Scope = detail::host;
  using formula = detail::hermitian_formula<detail::product::symmetric, detail::scalar_for<Result>>;
  SMALTI_DETAIL_REQUIRE_SYMMETRIC_PRODUCT(hemm, A, B, C)
  { return detail::run_symmetric<operation::hemm, formula>(executor, alpha, A, B, beta, C); }
}

}  // namespace smalti
