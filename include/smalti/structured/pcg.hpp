// Solves a positive definite block-tridiagonal system by preconditioned conjugate gradients.
#pragma once

#include <smalti/structured/conjugate_gradient.hpp>
#include <smalti/structured/preconditioners.hpp>

namespace smalti {

/// The elements of workspace that pcg needs for `blocks` block rows of `size`, at any scope.
SMALTI_INLINE constexpr index_t pcg_workspace(int size, int blocks) {
  constexpr int alignment_slack = 3;
  return detail::max(detail::row_layout<>{size}.elements(blocks),
                     (index_t{blocks} + 2) * detail::round_up<index_t>(size, 4) + alignment_slack);
}

namespace detail {

template <class T>
SMALTI_INLINE T* aligned_for_packets(T* memory) {
  return memory + (0 - reinterpret_cast<unsigned long long>(memory)) % arch::widest_access / sizeof(T);
}

/// A block of known size keeps A in its registers if there is room.
template <class Scope, class Matrix, class Preconditioner, class B, class X, class T>
SMALTI_INLINE convergence solve_in_scope(Scope scope, Matrix A, Preconditioner M, B b, X x, T* memory, stopping stop) {
  constexpr int size = Matrix::static_block_size;
  const whole_horizon<Scope> all{scope, A.blocks()};
  if constexpr (constexpr int slots = rows_held<T>(size, Scope::static_size); Scope::is_block && slots > 0) {
    using layout = row_layout<size, slots>;
    if (A.blocks() <= scope.size() / layout{size}.seats()) {
      row_team<T, layout, whole_horizon<Scope>> team(all, size, aligned_for_packets(memory));
      return conjugate_gradient(team, packed_rows<T, layout, 1>(team, A), M, b, x, stop);
    }
  }
  row_team<T, row_layout<>, whole_horizon<Scope>> team(all, A.block_size(), memory);
  return conjugate_gradient(team, A, M, b, x, stop);
}

template <class T>
inline constexpr bool is_identity = is_same<bare<T>, no_preconditioner_t>;

/// What the compile-time checks see of M. The identity passes those that A has passed.
template <class Matrix, class Preconditioner>
using checked_as = conditional<is_identity<Preconditioner>, Matrix, Preconditioner>;

template <class Scope, class T>
inline constexpr bool takes_preconditioner = takes_tensor<Scope, T> || takes_block_tridiagonal<Scope, T>;

template <class Matrix, class T>
inline constexpr bool has_static_blocks_of =
    !scalars_differ<Matrix, T> && !is_partial<T> && may_equal(rows_for<Matrix>, rows_for<T>) &&
    may_equal(rows_for<Matrix>, cols_for<T>);

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_PCG(A, M, b, x)                                                                         \
  SMALTI_DETAIL_REQUIRE_BLOCK_TRIDIAGONAL(pcg, A)                                                                     \
  SMALTI_DETAIL_REFUSE(pcg, M, (!detail::takes_preconditioner<Scope, detail::checked_as<decltype(A), decltype(M)>>),  \
                       "M must be sm::no_preconditioner, a tensor of diagonal blocks or block-tridiagonal. Fill one " \
                       "with sm::block_jacobi or sm::stair.")                                                         \
  SMALTI_DETAIL_REFUSE(                                                                                               \
      pcg, M, (!detail::has_static_blocks_of<decltype(A), detail::checked_as<decltype(A), decltype(M)>>),             \
      "the blocks of M must be whole, and have the size and scalar type of those of A. Make both alike.")             \
  SMALTI_DETAIL_REQUIRE_STACKED_VECTOR(pcg, A, b)                                                                     \
  SMALTI_DETAIL_REQUIRE_STACKED_VECTOR(pcg, A, x)                                                                     \
  SMALTI_DETAIL_REQUIRE_WRITABLE(pcg, x)

/// Improves the guess x until the recurrence puts |b - A x| within max(relative |b|, absolute). A and M, which
/// approximates its inverse, are symmetric positive definite. The result has the residual of the new x, computed
/// afresh. If its info is negative or not_finite, x stays as it was. `work` is a vector of pcg_workspace elements.
template <class Scope, class Matrix, class Preconditioner, class B, class X, class Work, detail::if_scope<Scope> = 0>
SMALTI_INLINE convergence pcg(Scope scope, Matrix A, Preconditioner M, B&& b, X&& x, Work&& work, stopping stop = {}) {
  SMALTI_DETAIL_REQUIRE_PCG(A, M, b, x)
  SMALTI_DETAIL_REQUIRE_PACKED_WORK(pcg, A, work, detail::rows_for<Matrix>, detail::depth_for<Matrix>)
  {
    if (!detail::is_well_formed(A)) return {-1};
    if constexpr (!detail::is_identity<Preconditioner>) {
      if (!detail::has_blocks_of(A, M)) return {-2};
    }
    if (b.rows() != A.rows()) return {-3};
    if (x.rows() != A.rows()) return {-4};
    if (work.rows() < pcg_workspace(A.block_size(), A.blocks())) return {-5};
    if (!detail::is_valid(stop)) return {-6};
    const convergence result =
        detail::solve_in_scope(detail::undelegated(detail::synced(scope)), A, M, b, x, work.data(), stop);
    detail::finish(scope);
    return result;
  }
}

}  // namespace smalti
