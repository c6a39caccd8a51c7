// A batch that picks its items from another by a list of indices.
#pragma once

#include <smalti/core/batch.hpp>

namespace smalti {

/// Item b is pool[indices[b]]. Make one with `indexed`.
template <class Pool>
struct indexed_batch {
  using item = typename Pool::item;

  Pool pool;
  const int* indices;
  index_t count;

  SMALTI_INLINE item shape() const { return pool.shape(); }
  SMALTI_INLINE int index(index_t b) const { return detail::observed(indices + b, detail::access::read); }
  SMALTI_INLINE item operator[](index_t b) const { return pool[index(b)]; }
};

namespace detail {

template <class T>
inline constexpr bool is_batch = false;
template <class View, bool Interleaved>
inline constexpr bool is_batch<strided_batch<View, Interleaved>> = true;
template <class View>
inline constexpr bool is_batch<pointer_batch<View>> = true;

template <class T>
inline constexpr bool is_indexed = false;
template <class Pool>
inline constexpr bool is_indexed<indexed_batch<Pool>> = true;

// The rest lets a plain view stand for a batch whose items are all that view.
template <class Operand>
inline constexpr bool has_items = is_batch<Operand> || is_indexed<Operand>;

template <class Operand>
SMALTI_INLINE auto shape_of(Operand A) {
  if constexpr (has_items<Operand>) {
    return A.shape();
  } else {
    return A;
  }
}

template <class Operand>
SMALTI_INLINE auto item_of(Operand A, [[maybe_unused]] index_t b) {
  if constexpr (has_items<Operand>) {
    return A[b];
  } else {
    return A;
  }
}

template <class Operand>
SMALTI_INLINE index_t count_of([[maybe_unused]] Operand A, [[maybe_unused]] index_t if_shared) {
  if constexpr (has_items<Operand>) {
    return A.count;
  } else {
    return if_shared;
  }
}

/// Whether all the items are one by construction.
template <class Operand>
SMALTI_INLINE bool has_one_item([[maybe_unused]] Operand A) {
  if constexpr (is_indexed<Operand>) {
    return has_one_item(A.pool);
  } else if constexpr (!is_batch<Operand>) {
    return true;
  } else if constexpr (Operand::is_strided) {
    return A.stride == 0;
  } else {
    return false;
  }
}

}  // namespace detail

/// The `count` items of `pool` that `indices` names, counting from 0. An index may repeat.
template <class Pool>
SMALTI_INLINE constexpr auto indexed(Pool pool, [[maybe_unused]] const int* indices, [[maybe_unused]] index_t count) {
  static_assert(detail::is_batch<Pool>, "smalti::indexed: the first argument must be a batch. Make it with sm::batch.");
  if constexpr (detail::is_batch<Pool>) {
    return indexed_batch<Pool>{pool, indices, count};
  } else {
    return pool;
  }
}

}  // namespace smalti
