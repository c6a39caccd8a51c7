// The kernels and host calls that matrix_vector_oracle.hpp judges.
#pragma once

#include <smalti/host/matrix_vector.hpp>
#include <smalti/host/rank_updates.hpp>
#include <smalti/host/triangular.hpp>
#include <type_traits>

#include "blas/matrix_vector_oracle.hpp"
#include "support/fixture.hpp"

namespace matrix_vector {

using c32 = sm::complex<float>;
using c64 = sm::complex<double>;

/// Static extents, or with no rows run-time ones.
template <int Rows = 0, int Cols = Rows, int Below = 0, int Above = 0>
struct sized {
  static constexpr int rows = Rows, cols = Cols, below = Below, above = Above;
};

template <bool Applies, class View, class Change>
SMALTI_HOST_DEVICE auto changed_if(View A, [[maybe_unused]] Change change) {
  if constexpr (Applies) {
    return change(A);
  } else {
    return A;
  }
}

template <op Which, class T, unsigned Flags, class Size>
struct operands {
  static constexpr bool is_static = Size::rows != 0;
  static constexpr sm::layout order = (Flags & by_rows) != 0 ? sm::layout::row_major : sm::layout::column_major;
  static constexpr bool x_matches_rows = is_update(Which) != ((Flags & transposed) != 0);
  static constexpr bool updates = is_update(Which);
  static constexpr bool in_place = is_in_place(Which);

  call given;

  template <class Element>
  SMALTI_HOST_DEVICE auto stored(Element* data) const {
    [[maybe_unused]] const extents size = given.size;
    if constexpr ((Flags & packed) != 0 && is_static) {
      return sm::packed<Size::rows, order>(data);
    } else if constexpr ((Flags & packed) != 0) {
      return sm::packed<order>(data, size.rows);
    } else if constexpr ((Flags & band) != 0 && is_static) {
      return sm::banded<Size::rows, Size::cols, Size::below, Size::above, order>(data);
    } else if constexpr ((Flags & band) != 0) {
      return sm::banded<order>(data, size.rows, size.cols, size.below, size.above, size.below + size.above + 3);
    } else if constexpr (is_static) {
      return sm::matrix<Size::rows, Size::cols, order>(data);
    } else {
      return sm::matrix<order>(data, size.rows, size.cols, ((Flags & by_rows) != 0 ? size.cols : size.rows) + 2);
    }
  }

  template <class View>
  SMALTI_HOST_DEVICE static auto formed(View A) {
    const auto B = changed_if<(Flags & lower) != 0>(A, [](auto X) { return sm::lower(X); });
    const auto C = changed_if<(Flags & upper) != 0>(B, [](auto X) { return sm::upper(X); });
    const auto D = changed_if<(Flags & unit) != 0>(C, [](auto X) { return sm::unit_diagonal(X); });
    const auto E = changed_if<(Flags & transposed) != 0>(D, [](auto X) { return sm::transposed(X); });
    return changed_if<(Flags & conjugated) != 0>(E, [](auto X) { return sm::conjugated(X); });
  }

  SMALTI_HOST_DEVICE auto A() const { return stored(static_cast<T*>(given.A)); }

  SMALTI_HOST_DEVICE auto x() const {
    T* data = static_cast<T*>(given.x);
    if constexpr (Which == op::trsm && is_static) {
      return sm::matrix<Size::rows, sides, order>(data);
    } else if constexpr (Which == op::trsm) {
      return sm::matrix<order>(data, given.size.rows, sides);
    } else if constexpr (is_static) {
      return sm::vector<(x_matches_rows ? Size::rows : Size::cols)>(data);
    } else {
      return sm::vector(data, x_matches_rows ? given.size.rows : given.size.cols, -2);
    }
  }

  SMALTI_HOST_DEVICE auto y() const {
    T* data = static_cast<T*>(given.y);
    if constexpr (is_static) {
      return changed_if<Which == op::gerc>(sm::vector<(x_matches_rows ? Size::cols : Size::rows)>(data),
                                           [](auto v) { return sm::conjugated(v); });
    } else {
      return changed_if<Which == op::gerc>(sm::vector(data, x_matches_rows ? given.size.cols : given.size.rows),
                                           [](auto v) { return sm::conjugated(v); });
    }
  }

  SMALTI_HOST_DEVICE static T scalar(const double* parts) {
    using real = sm::detail::real_of<T>;
    if constexpr (sm::detail::is_complex<T>) {
      return {static_cast<real>(parts[0]), static_cast<real>(parts[1])};
    } else {
      return static_cast<T>(parts[0]);
    }
  }
};

// One text for a kernel and for the host, which nvcc keeps apart.
#define SMALTI_CALL_ROUTINE(who, A, x, y)                                                     \
  [[maybe_unused]] const auto alpha = this->scalar(this->given.alpha);                        \
  [[maybe_unused]] const auto beta = this->scalar(this->given.beta);                          \
  if constexpr (Which == op::gemv) result = sm::gemv(who, alpha, A, x, beta, y);              \
  if constexpr (Which == op::symv) result = sm::symv(who, alpha, A, x, beta, y);              \
  if constexpr (Which == op::hemv) result = sm::hemv(who, alpha, A, x, beta, y);              \
  if constexpr (Which == op::trmv) result = sm::trmv(who, A, x);                              \
  if constexpr (Which == op::trsv) result = sm::trsv(who, A, x);                              \
  if constexpr (Which == op::trsm) result = sm::trsm(who, alpha, A, x);                       \
  if constexpr (Which == op::ger || Which == op::gerc) result = sm::ger(who, alpha, x, y, A); \
  if constexpr (Which == op::syr) result = sm::syr(who, alpha, x, A);                         \
  if constexpr (Which == op::her) result = sm::her(who, sm::detail::real_part(alpha), x, A);  \
  if constexpr (Which == op::syr2) result = sm::syr2(who, alpha, x, y, A);                    \
  if constexpr (Which == op::her2) result = sm::her2(who, alpha, x, y, A)

template <op Which, class T, class Scope, unsigned Flags, class Size>
struct kernel : operands<Which, T, Flags, Size> {
  SMALTI_HOST_DEVICE void operator()() const {
    const Scope scope{};
    const sm::index_t item = sm::problem_index(scope);
    const int count = this->given.count;
    if (item >= count) return;
    const auto A = sm::batch(this->A(), count)[item];
    const auto x = sm::batch(this->x(), count)[item];
    const auto y = sm::batch(this->y(), count)[item];
    int result = 1;
    if constexpr ((Flags & tiles) != 0) {
      auto tile_a = sm::load(scope, A);
      auto tile_x = sm::load(scope, x);
      auto tile_y = sm::load(scope, y);
      SMALTI_CALL_ROUTINE(scope, this->formed(tile_a.view()), tile_x, tile_y);
      sm::store(scope, tile_a, A);
      sm::store(scope, tile_x, x);
      sm::store(scope, tile_y, y);
    } else {
      SMALTI_CALL_ROUTINE(scope, this->formed(A), x, y);
      // The simulator reports a race if the results are not yet visible to all.
      if (x.rows() > 0) x.load(scope.rank() % x.rows());
      if (y.rows() > 0) y.load(scope.rank() % y.rows());
    }
    if (result != 0) this->given.info[item] = result;
  }

  static sm::status run(const support::executor& where, const call& given, sm::dims any_block) {
    const sm::dims block = !Scope::is_block ? 64 : Scope::static_size == sm::dynamic ? any_block : Scope::static_size;
    const int blocks = Scope::is_block ? given.count : (given.count * Scope::static_size + 63) / 64;
    return support::run(where, {blocks, block}, kernel{{given}});
  }
};

template <op Which, class T, unsigned Flags, class Size>
struct host_call : operands<Which, T, Flags, Size> {
  template <class View>
  auto batched(View first) const {
    if constexpr ((Flags & interleaved) != 0) {
      return sm::interleaved(first, this->given.count);
    } else {
      return sm::batch(first, this->given.count);
    }
  }

  auto matrices() const {
    if constexpr ((Flags & pointers) != 0) {
      return batched(this->formed(this->stored(reinterpret_cast<T* const*>(this->given.addresses))));
    } else {
      return batched(this->formed(this->A()));
    }
  }

  template <class Executor>
  sm::status operator()(Executor executor) const {
    sm::status result;
    SMALTI_CALL_ROUTINE(executor, matrices(), batched(this->x()), batched(this->y()));
    return result;
  }

  static sm::status run(const support::executor& where, const call& given, sm::dims /*block*/) {
    return support::run_on(where, host_call{{given}});
  }
};

#undef SMALTI_CALL_ROUTINE

template <op Which, class T, unsigned Flags, class Size, class Runner>
subject subject_of() {
  return {Which,
          Flags,
          sizeof(sm::detail::real_of<T>),
          sm::detail::is_complex<T>,
          {Size::rows, Size::cols, Size::below, Size::above},
          Runner::run};
}

template <op Which, class T, class Scope, unsigned Flags, class Size = sized<>>
subject in_kernel() {
  return subject_of<Which, T, Flags, Size, kernel<Which, T, Scope, Flags, Size>>();
}

template <op Which, class T, unsigned Flags, class Size = sized<>>
subject from_host() {
  return subject_of<Which, T, Flags, Size, host_call<Which, T, Flags, Size>>();
}

}  // namespace matrix_vector
