// trsv on the whole GPU.
#pragma once

#include <smalti/host/large/columns_of.hpp>
#include <smalti/host/overlapping_launch.hpp>
#include <smalti/host/resources.hpp>
#include <smalti/large/substitution_kernel.hpp>

namespace smalti::detail::large {

template <class Executor, class T>
status launch_substitution(Executor executor, substitution_kernel<T> kernel) {
  const int blocks = stretches_in(kernel.A.rows, kernel.order);
  scratch_memory<Executor> memory(executor, operation::trsv);
  if (blocks > 1) {
    if (status taken = memory.reserve(sizeof(chain_state)); !taken.ok()) return taken;
    kernel.chain = memory.template take<chain_state>(sizeof(chain_state));
    if (status cleared = clear(executor, kernel.chain, sizeof(chain_state)); !cleared.ok()) return cleared;
  }
  return launch_overlapping(executor, blocks, kernel);
}

/// x = inverse(A) x, for checked arguments. A system in conj(A) and x is the one in A and conj(x).
template <class Executor, class Matrix, class X>
status solve_vector(Executor executor, Matrix A, X x) {
  using T = typename X::scalar;
  if (x.rows() == 0) return {};
  const columns<const T> stored = columns_of<const T>(A);
  return launch_substitution(
      executor,
      substitution_kernel<T>{stored, strided_of<T>(x).conjugate_if(is_conjugated<Matrix>),
                             max(stored.below, stored.above), is_stored_transposed<Matrix>(),
                             (Matrix::form & form::upper) != 0, (Matrix::form & form::unit_diagonal) != 0, nullptr});
}

}  // namespace smalti::detail::large
