// Many products in one scope. Each operand is a batch, an indexed batch, or one view that all the products share.
#pragma once

#include <smalti/arch/atomic.hpp>
#include <smalti/blas/gemm.hpp>
#include <smalti/core/indexed.hpp>

namespace smalti {

/// In place of beta, it has the products added to C atomically. Then any products, of any scopes, may share a C.
struct add_atomically {};

namespace detail {

template <class View>
struct atomic_result {
  View view;
};

template <class View>
class result_writer<atomic_result<View>> {
  using T = typename View::scalar;

 public:
  SMALTI_INLINE result_writer(atomic_result<View> C, int i, int j, T alpha, T /*beta*/)
      : mine_(C.view.moved(i, j)), i_(i), j_(j), alpha_(alpha) {}

  SMALTI_INLINE void write(int down, int across, arch::packet<T, 1> sum) const {
    if (i_ >= mine_.rows() - down || j_ >= mine_.cols() - across) return;
    const T term = alpha_ * sum.values[0];
    arch::atomic_add(mine_.address(down, across), (View::form & form::conjugated) != 0 ? conj(term) : term);
  }

  SMALTI_INLINE const result_writer& inside() const { return *this; }

 private:
  View mine_;
  int i_, j_;
  T alpha_;
};

/// Whether the operand has an item for each product. All members agree on it.
template <class Scope, class Operand>
SMALTI_INLINE bool serves([[maybe_unused]] Scope scope, Operand A, index_t count) {
  if (count < 0 || count_of(A, count) != count) return false;
  if constexpr (is_indexed<Operand>) {
    bool is_wrong = false;
    for (index_t b = scope.rank(); b < count; b += scope.size())
      is_wrong |= A.index(b) < 0 || A.index(b) >= A.pool.count;
    return !any(scope, is_wrong);
  } else {
    return true;
  }
}

/// Cuts each product into shares of a few elements, and deals the shares of all of them out among the members. So no
/// member idles, whatever the sizes of the scope and of the products, and the bits do not depend on the scope.
template <bool Atomic, class Scope, class Left, class Right, class Result, class T>
SMALTI_INLINE void multiply_shares(Scope scope, index_t count, T alpha, Left A, Right B, T beta, Result C) {
  using result = decltype(shape_of(C));
  constexpr int most = min(longest_piece<Scope, T>(), Scope::static_size == dynamic ? 2 : 4);
  constexpr int rows = piece_extent(result::static_rows, 1, most);
  constexpr int cols = piece_extent(result::static_cols, 1, most);
  const int down = static_cast<int>(ceil_div<index_t>(shape_of(C).rows(), rows));
  const int across = static_cast<int>(ceil_div<index_t>(shape_of(C).cols(), cols));
  const index_t shares = index_t{down} * across;
  const bool adds = alpha != T(0) && shape_of(A).cols() > 0;
  if (shares == 0 || (Atomic && !adds)) return;
  SMALTI_DETAIL_NO_UNROLL
  for (index_t number = scope.rank(); number < count * shares; number += scope.size()) {
    const index_t b = number / shares;
    const index_t share = number - b * shares;
    const seating seat{down, across, static_cast<int>(share % down), static_cast<int>(share / down)};
    fma_accumulator<T, rows, cols, 1> sum(seat, 0, 0);
    if (adds) sum.add_product(item_of(A, b), item_of(B, b));
    sum.store(conditional<Atomic, atomic_result<result>, result>{item_of(C, b)}, adds ? alpha : T(0), beta);
  }
}

template <class Left, class Right, class Result>
SMALTI_INLINE index_t count_products(Left A, Right B, Result C) {
  return count_of(A, count_of(B, count_of(C, 1)));
}

/// The info for the extents, counts and indices of a call.
template <bool Atomic, class Scope, class Left, class Right, class Result>
SMALTI_INLINE int products_misfit(Scope scope, Left A, Right B, Result C) {
  const index_t count = count_products(A, B, C);
  if (const int info = product_misfit(shape_of(A), shape_of(B), shape_of(C))) return info;
  if (!serves(scope, A, count)) return has_items<Left> ? -2 : has_items<Right> ? -3 : -5;
  if (!serves(scope, B, count)) return -3;
  if (!serves(scope, C, count)) return -5;
  const bool is_empty = shape_of(C).rows() == 0 || shape_of(C).cols() == 0;  // Then its natural stride may be 0.
  return !Atomic && count > 1 && has_one_item(C) && !is_empty ? -5 : 0;
}

template <class Scope, class Left, class Right, class Beta, class Result, class T>
SMALTI_INLINE int multiply_many(Scope scope, T alpha, Left A, Right B, [[maybe_unused]] Beta beta, Result C) {
  constexpr bool is_atomic = is_same<Beta, add_atomically>;
  if (const int info = products_misfit<is_atomic>(scope, A, B, C)) return info;
  if constexpr (is_atomic) {
    multiply_shares<true>(scope, count_products(A, B, C), alpha, A, B, T(0), C);
  } else {
    multiply_shares<false>(scope, count_products(A, B, C), alpha, A, B, T(beta), C);
  }
  finish(scope);
  return 0;
}

template <class Operand>
using item_scalar = scalar_for<decltype(shape_of(declared<Operand>()))>;

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_PRODUCTS(routine, A, B, C) \
  SMALTI_DETAIL_REQUIRE_VIEW(routine, A)                 \
  SMALTI_DETAIL_REQUIRE_VIEW(routine, B)                 \
  SMALTI_DETAIL_REQUIRE_VIEW(routine, C)                 \
  SMALTI_DETAIL_REQUIRE_PRODUCT(routine, A, B, C)

/// C = alpha A B + beta C for each item. Unless beta is sm::add_atomically{}, no two products may name the same C.
/// Returns 0, or -i if the extents, the count or an index of argument i do not fit. Then nothing is written.
template <class Scope, class Left, class Right, class Beta, class Result, detail::if_scope<Scope> = 0>
SMALTI_INLINE int gemm_batch(Scope scope, detail::item_scalar<Result> alpha, Left all_a, Right all_b, Beta beta,
                             Result all_c) {
  [[maybe_unused]] auto A = detail::shape_of(all_a);
  [[maybe_unused]] auto B = detail::shape_of(all_b);
  [[maybe_unused]] auto C = detail::shape_of(all_c);
  SMALTI_DETAIL_REQUIRE_PRODUCTS(gemm_batch, A, B, C)
  SMALTI_DETAIL_REQUIRE_MATCH(gemm_batch, C, cols, B, cols)
  SMALTI_DETAIL_DELEGATE(gemm_batch, alpha, all_a, all_b, beta, all_c)
  { return detail::multiply_many(scope, alpha, all_a, all_b, beta, all_c); }
}

/// y = alpha A x + beta y for each item, likewise.
template <class Scope, class Matrix, class X, class Beta, class Y, detail::if_scope<Scope> = 0>
SMALTI_INLINE int gemv_batch(Scope scope, detail::item_scalar<Y> alpha, Matrix all_a, X all_x, Beta beta, Y all_y) {
  [[maybe_unused]] auto A = detail::shape_of(all_a);
  [[maybe_unused]] auto x = detail::shape_of(all_x);
  [[maybe_unused]] auto y = detail::shape_of(all_y);
  SMALTI_DETAIL_REQUIRE_PRODUCTS(gemv_batch, A, x, y)
  SMALTI_DETAIL_REQUIRE_VECTOR(gemv_batch, x)
  SMALTI_DETAIL_REQUIRE_VECTOR(gemv_batch, y)
  SMALTI_DETAIL_DELEGATE(gemv_batch, alpha, all_a, all_x, beta, all_y)
  { return detail::multiply_many(scope, alpha, all_a, all_x, beta, all_y); }
}

}  // namespace smalti
