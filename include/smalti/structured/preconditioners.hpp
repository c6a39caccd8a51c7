// Approximate inverses of a positive definite block-tridiagonal matrix, for pcg.
#pragma once

#include <smalti/blas/axpy.hpp>
#include <smalti/blas/copy.hpp>
#include <smalti/blas/transpose.hpp>
#include <smalti/lapack/potri.hpp>
#include <smalti/lapack/potrs.hpp>
#include <smalti/structured/require_block_tridiagonal.hpp>

namespace smalti {
namespace detail {

/// Sets F to the Cholesky factor of D. If there is none, it leaves NaN in F(0, 0), which later steps keep.
template <class Crew, class Block, class Factor>
SMALTI_INLINE void factor_diagonal_block(Crew crew, Block D, Factor F) {
  copy(crew, D, F);
  if (potrf(crew, F) == 0) return;
  if (crew.rank() == 0) F.store(0, 0, arch::not_a_number<typename Factor::scalar>());
  crew.sync();
}

/// Turns a factor into the whole inverse of its block.
template <class Crew, class Factor>
SMALTI_INLINE void invert_diagonal_block(Crew crew, Factor F) {
  potri(crew, F);
  symmetrize(crew, lower(F));
}

/// Sets the blocks of M beside diagonal blocks k and k + 1, while those hold the factors.
template <class Crew, class Matrix, class Stair, class Held>
SMALTI_INLINE void couple_diagonal_blocks(Crew crew, const Matrix& A, const Stair& M, int k, Held held) {
  const auto below = held(M.lower()[k]);
  axpby(crew, -1, held(A.lower()[k]), 0, below);
  potrs(crew, held(M.diagonal()[k + 1]), below);
  potrs(crew, held(M.diagonal()[k]), transposed(below));
  if constexpr (Stair::stores_upper) transpose(crew, below, held(M.upper()[k]));
}

/// The number, from 1, of the first block that had no factor, or 0.
template <class Scope, class Factors>
SMALTI_INLINE int first_failed_block(Scope scope, Factors F) {
  int first = F.depth();
  for (int k = F.depth() - 1 - scope.rank(); k >= 0 && F.rows() > 0; k -= scope.size()) {
    const auto corner = F[k].load(0, 0);
    if (corner != corner) first = k;
  }
  first = reduce(scope, first, minimum{});
  return first == F.depth() ? 0 : first + 1;
}

/// The lanes that work on one block of the matrix.
template <int Size>
using block_crew = lanes<(Size != dynamic && Size <= 16 ? 8 : 32)>;

/// Calls work(crew, k, held) for k = 0 to count - 1, and shares the calls out among a block's crews. held(block) is the
/// view to pass to a routine: a block with few registers a thread gets one of run-time size, which stays in memory.
template <int Size, class Scope, class Work>
SMALTI_INLINE void share_blocks(Scope scope, int count, Work work) {
  const auto deal = [&](auto crew, int first, int crews, auto held) SMALTI_INLINE_LAMBDA {
    if (first >= crews) return;
    SMALTI_DETAIL_NO_UNROLL
    for (int k = first; k < count; k += crews) work(crew, k, held);
  };
  [[maybe_unused]] const auto as_given = [](auto B) { return B; };
  [[maybe_unused]] const auto in_memory = [](auto B) { return submatrix(B, 0, 0, B.rows(), B.cols()); };
  constexpr block_crew<Size> crew{};
  if constexpr (!Scope::is_block) {
    deal(scope, 0, 1, as_given);
  } else if constexpr (Scope::static_size >= crew.size() && Scope::static_size <= 512) {
    deal(crew, scope.rank() / crew.size(), scope.size() / crew.size(), as_given);
  } else if (scope.size() >= crew.size()) {
    deal(crew, scope.rank() / crew.size(), scope.size() / crew.size(), in_memory);
  } else {
    deal(thread{}, scope.rank(), scope.size(), in_memory);
  }
}

/// Sets the tensor J to the inverses of the diagonal blocks of A, and calls between() while it holds their factors.
template <class Scope, class Matrix, class Blocks, class Between>
SMALTI_INLINE int invert_diagonal(Scope scope, Matrix A, Blocks J, Between between) {
  share_blocks<Blocks::static_rows>(scope, A.blocks(), [&](auto crew, int k, auto held) SMALTI_INLINE_LAMBDA {
    factor_diagonal_block(crew, held(A.diagonal()[k]), held(J[k]));
  });
  scope.sync();
  const int info = first_failed_block(scope, J);
  between();
  scope.sync();
  share_blocks<Blocks::static_rows>(scope, A.blocks(), [&](auto crew, int k, auto held) SMALTI_INLINE_LAMBDA {
    invert_diagonal_block(crew, held(J[k]));
  });
  return info;
}

/// Whether M, block-diagonal or block-tridiagonal, has the blocks of A.
template <class Matrix, class Preconditioner>
SMALTI_INLINE bool has_blocks_of(Matrix A, Preconditioner M) {
  if constexpr (is_tensor<Preconditioner>) {
    return M.rows() == A.block_size() && M.cols() == A.block_size() && M.depth() == A.blocks();
  } else {
    return is_well_formed(M) && has_blocks_of(A, M.diagonal());
  }
}

}  // namespace detail

/// The blocks of M are like those of A.
#define SMALTI_DETAIL_REQUIRE_BLOCKS_OF(routine, A, M) \
  SMALTI_DETAIL_REQUIRE_ALIKE(routine, A, M)           \
  SMALTI_DETAIL_REQUIRE_GENERAL(routine, M)            \
  SMALTI_DETAIL_REQUIRE_SQUARE(routine, M)             \
  SMALTI_DETAIL_REQUIRE_MATCH(routine, M, rows, A, rows)

#define SMALTI_DETAIL_REQUIRE_BLOCK_JACOBI(A, M)           \
  SMALTI_DETAIL_REQUIRE_BLOCK_TRIDIAGONAL(block_jacobi, A) \
  SMALTI_DETAIL_REQUIRE_TENSOR(block_jacobi, M)            \
  SMALTI_DETAIL_REQUIRE_WRITABLE(block_jacobi, M)          \
  SMALTI_DETAIL_REQUIRE_BLOCKS_OF(block_jacobi, A, M)

#define SMALTI_DETAIL_REQUIRE_STAIR(A, M)                  \
  SMALTI_DETAIL_REQUIRE_BLOCK_TRIDIAGONAL(stair, A)        \
  SMALTI_DETAIL_REQUIRE_BLOCK_TRIDIAGONAL_OUTPUT(stair, M) \
  SMALTI_DETAIL_REQUIRE_BLOCKS_OF(stair, A, M)

/// Sets M[k] to the inverse of diagonal block k of a symmetric A. Returns 0; the number, from 1, of the first block
/// that is not positive definite and finite, which leaves no result; or -i if the extents of argument i do not fit.
template <class Scope, class Matrix, class Blocks, detail::if_scope<Scope> = 0>
SMALTI_INLINE int block_jacobi(Scope scope, Matrix A, Blocks M) {
  SMALTI_DETAIL_REQUIRE_BLOCK_JACOBI(A, M)
  {
    if (!detail::is_well_formed(A)) return -1;
    if (!detail::has_blocks_of(A, M)) return -2;
    const int info = detail::invert_diagonal(detail::undelegated(detail::synced(scope)), A, M, [] {});
    detail::finish(scope);
    return info;
  }
}

/// Sets the block-tridiagonal M to the symmetric stair preconditioner 2 J - J A J, where J is that of block_jacobi.
/// Returns as block_jacobi does.
template <class Scope, class Matrix, class Stair, detail::if_scope<Scope> = 0>
SMALTI_INLINE int stair(Scope scope, Matrix A, Stair M) {
  SMALTI_DETAIL_REQUIRE_STAIR(A, M)
  {
    if (!detail::is_well_formed(A)) return -1;
    if (!detail::has_blocks_of(A, M)) return -2;
    const auto team = detail::undelegated(detail::synced(scope));
    const auto couple = [&](auto crew, int k, auto held)
                            SMALTI_INLINE_LAMBDA { detail::couple_diagonal_blocks(crew, A, M, k, held); };
    const int info = detail::invert_diagonal(team, A, M.diagonal(), [&]() SMALTI_INLINE_LAMBDA {
      detail::share_blocks<Stair::static_block_size>(team, A.blocks() - 1, couple);
    });
    detail::finish(scope);
    return info;
  }
}

}  // namespace smalti
