// The entrywise routines from the host. Their scalars and functors are the same for all items.
#pragma once

#include <smalti/blas/transform.hpp>
#include <smalti/blas/transpose.hpp>
#include <smalti/host/run_entries.hpp>

namespace smalti {
namespace detail {

SMALTI_DETAIL_DEFINE_CALL(transform);
SMALTI_DETAIL_DEFINE_CALL(clamp);
SMALTI_DETAIL_DEFINE_CALL(set_identity);
SMALTI_DETAIL_DEFINE_CALL(add_to_diagonal);
SMALTI_DETAIL_DEFINE_CALL(scale_rows);
SMALTI_DETAIL_DEFINE_CALL(scale_columns);
SMALTI_DETAIL_DEFINE_CALL(transpose);
SMALTI_DETAIL_DEFINE_CALL(symmetrize);

}  // namespace detail

/// out(i, j) = f(inputs(i, j)...), or with no inputs f(i, j, out(i, j)). The GPU gets a copy of the bytes of f.
template <class Executor, class Out, class Function, class... Inputs, detail::if_executor<Executor> = 0>
status transform(Executor executor, Out out, Function f, Inputs... inputs) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_TRANSFORM(out, Inputs)
  {
    return detail::run_entries<detail::transform_call>(executor, detail::no_results,
                                                       detail::updated_operand("out", out, sizeof...(Inputs) == 0), f,
                                                       detail::read_operand("an input", inputs)...);
  }
}

/// Moves each entry of x into [low, high].
template <class Executor, class X, detail::if_executor<Executor> = 0>
status clamp(Executor executor, detail::scalar_for<X> low, detail::scalar_for<X> high, X x) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_CLAMP(x)
  {
    if (!(low <= high)) return {status_code::invalid_problem, "clamp: low must be at most high, and neither NaN."};
    return detail::run_entries<detail::clamp_call>(executor, detail::no_results, low, high,
                                                   detail::updated_operand("x", x));
  }
}

/// Sets the diagonal of A to one, and the rest to zero.
template <class Executor, class Matrix, detail::if_executor<Executor> = 0>
status set_identity(Executor executor, Matrix A) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_TARGET(set_identity, A)
  {
    return detail::run_entries<detail::set_identity_call>(executor, detail::no_results,
                                                          detail::updated_operand("A", A, false));
  }
}

/// A = A + alpha I.
template <class Executor, class Matrix, detail::if_executor<Executor> = 0>
status add_to_diagonal(Executor executor, detail::scalar_for<Matrix> alpha, Matrix A) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_STORED_DIAGONAL(add_to_diagonal, A)
  {
    return detail::run_entries<detail::add_to_diagonal_call>(executor, detail::no_results, alpha,
                                                             detail::updated_operand("A", A));
  }
}

/// A = diag(d) A.
template <class Executor, class Vector, class Matrix, detail::if_executor<Executor> = 0>
status scale_rows(Executor executor, Vector d, Matrix A) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_SCALING(scale_rows, d, A, rows)
  {
    const auto shape = detail::as_batch(A).shape();
    return detail::run_entries<detail::scale_rows_call>(executor, detail::no_results,
                                                        detail::read_operand("d", d).sized(shape.rows(), 1),
                                                        detail::updated_operand("A", A));
  }
}

/// A = A diag(d).
template <class Executor, class Vector, class Matrix, detail::if_executor<Executor> = 0>
status scale_columns(Executor executor, Vector d, Matrix A) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_SCALING(scale_columns, d, A, cols)
  {
    const auto shape = detail::as_batch(A).shape();
    return detail::run_entries<detail::scale_columns_call>(executor, detail::no_results,
                                                           detail::read_operand("d", d).sized(shape.cols(), 1),
                                                           detail::updated_operand("A", A));
  }
}

/// B = the transpose of A.
template <class Executor, class From, class To, detail::if_executor<Executor> = 0>
status transpose(Executor executor, From A, To B) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_TRANSPOSE(A, B)
  {
    const auto shape = detail::as_batch(A).shape();
    return detail::run_entries<detail::transpose_call>(
        executor, detail::no_results, detail::read_operand("A", A),
        detail::updated_operand("B", B, false).sized(shape.cols(), shape.rows()));
  }
}

/// Transposes a square A in place.
template <class Executor, class Matrix, detail::if_executor<Executor> = 0>
status transpose(Executor executor, Matrix A) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_TRANSPOSE_IN_PLACE(A)
  { return detail::run_entries<detail::transpose_call>(executor, detail::no_results, detail::square_operand(A)); }
}

/// A = (A + A^H) / 2, or if A is a triangle, the other one becomes its mirror image.
template <class Executor, class Matrix, detail::if_executor<Executor> = 0>
status symmetrize(Executor executor, Matrix A) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_SYMMETRIZE(A)
  { return detail::run_entries<detail::symmetrize_call>(executor, detail::no_results, detail::square_operand(A)); }
}

}  // namespace smalti
