// gemm from the host.
#pragma once

#include <smalti/blas/gemm.hpp>
#include <smalti/host/run_product.hpp>

namespace smalti {

/// C = alpha A B + beta C, for each item.
template <class Executor, class Left, class Right, class Result, detail::if_executor<Executor> = 0>
status gemm(Executor executor, detail::scalar_for<Result> alpha, Left A, Right B, detail::scalar_for<Result> beta,
            Result C) {
  using Scope = detail::host;
  SMALTI_DETAIL_REQUIRE_PRODUCT(gemm, A, B, C)
  SMALTI_DETAIL_REQUIRE_MATCH(gemm, C, cols, B, cols)
  {
    return detail::run_product<operation::gemm>(executor, alpha, detail::as_batch(A), detail::as_batch(B), beta,
                                                detail::as_batch(C));
  }
}

}  // namespace smalti
