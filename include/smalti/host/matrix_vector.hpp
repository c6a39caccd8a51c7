// gemv, symv, hemv and trmv from the host.
#pragma once

#include <smalti/blas/gemv.hpp>
#include <smalti/host/large/vector_product.hpp>
#include <smalti/host/run_rows.hpp>

namespace smalti {
namespace detail {

template <mirroring Kind, class T>
struct vector_product_routine {
  T alpha, beta;

  void describe(runtime::call& work) const { runtime::set_scalars(work, alpha, beta); }

  template <class Team, class Matrix, class X, class Y>
  SMALTI_INLINE int operator()(Team team, Matrix A, X x, Y y) const {
    return multiply_vector<Kind>(team, alpha, A, x, beta, y);
  }
};

SMALTI_DETAIL_DEFINE_CALL(trmv);

template <operation Op, mirroring Kind, class Executor, class T, class Matrix, class X, class Y>
status run_vector_product(Executor executor, T alpha, Matrix given_A, X given_x, T beta, Y given_y) {
  const auto A = with_triangle<Kind>(as_batch(given_A));
  const auto x = as_batch(given_x);
  const auto y = as_batch(given_y);
  const bool is_read = alpha != T(0);
  argument_check check(Op, A, x, y);
  check.input("A", A, is_read);
  if (Kind != mirroring::none) check.square(A);
  check.input("x", x, is_read);
  check.output("y", y);
  check.extents("x", x, A.shape().cols(), 1);
  check.extents("y", y, A.shape().rows(), 1);
  if (check.ends_call() || A.shape().rows() == 0) return check.verdict();
  if constexpr (large::is_one_matrix<Matrix, X, Y>) {
    return large::multiply_vector<Kind>(executor, Op, alpha, A.first, given_x, beta, given_y);
  } else {
    const role<bare<decltype(A)>, false, Kind != mirroring::none && !is_complex<T>> matrix{A, is_read};
    return run_rows<Op>(executor, vector_product_routine<Kind, T>{alpha, beta}, check.count(), matrix,
                        reads(x, is_read), updates(y, beta != T(0)));
  }
}

template <class Executor, class Matrix, class X>
status run_trmv(Executor executor, Matrix given_A, X given_x) {
  const auto A = as_batch(given_A);
  const auto x = as_batch(given_x);
  argument_check check(operation::trmv, A, x);
  check.input("A", A);
  check.system(A, "x", x);
  if (check.ends_call() || A.shape().rows() == 0) return check.verdict();
  if constexpr (large::is_one_matrix<Matrix, X>) {
    using T = typename X::scalar;
    return large::multiply_vector<mirroring::none>(executor, operation::trmv, T(1), given_A, given_x, T(0), given_x);
  } else {
    return run_advised<operation::trmv, 1>(executor, job_on_arrays(trmv_call{}, A, check.count()), reads(arrays_of(A)),
                                           updates(x));
  }
}

}  // namespace detail

/// y = alpha A x + beta y, for each item.
template <class Executor, class Matrix, class X, class Y, detail::if_executor<Executor> = 0>
status gemv(Executor executor, detail::scalar_for<Y> alpha, Matrix A, X x, detail::scalar_for<Y> beta, Y y) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_GEMV(A, x, y)
  { return detail::run_vector_product<operation::gemv, detail::mirroring::none>(executor, alpha, A, x, beta, y); }
}

/// The same for a symmetric A.
template <class Executor, class Matrix, class X, class Y, detail::if_executor<Executor> = 0>
status symv(Executor executor, detail::scalar_for<Y> alpha, Matrix A, X x, detail::scalar_for<Y> beta, Y y) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_SYMV(symv, A, x, y)
  { return detail::run_vector_product<operation::symv, detail::mirroring::symmetric>(executor, alpha, A, x, beta, y); }
}

/// The same for a Hermitian A.
template <class Executor, class Matrix, class X, class Y, detail::if_executor<Executor> = 0>
status hemv(Executor executor, detail::scalar_for<Y> alpha, Matrix A, X x, detail::scalar_for<Y> beta, Y y) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_SYMV(hemv, A, x, y)
  { return detail::run_vector_product<operation::hemv, detail::mirroring::hermitian>(executor, alpha, A, x, beta, y); }
}

/// x = A x for a triangle A, for each item.
template <class Executor, class Matrix, class X, detail::if_executor<Executor> = 0>
status trmv(Executor executor, Matrix A, X x) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_TRMV(A, x)
  { return detail::run_trmv(executor, A, x); }
}

}  // namespace smalti
