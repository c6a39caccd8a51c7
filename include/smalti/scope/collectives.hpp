// Values that pass between the members of a scope. Every member makes the call, and every member gets the result.
// They publish no other memory: sync() does that.
#pragma once

#include <smalti/core/form.hpp>
#include <smalti/scope/scopes.hpp>

namespace smalti {

/// The usual arguments of `reduce`.
struct plus {
  template <class T>
  SMALTI_INLINE T operator()(T a, T b) const {
    return a + b;
  }
};

struct minimum {
  template <class T>
  SMALTI_INLINE T operator()(T a, T b) const {
    return (b < a || b != b) ? b : a;  // A NaN wins from either side, so that all members agree.
  }
};

struct maximum {
  template <class T>
  SMALTI_INLINE T operator()(T a, T b) const {
    return (a < b || b != b) ? b : a;
  }
};

namespace detail {

/// `combine` with its result made a T again. That of std::plus<> on two shorts is an int.
template <class T, class Combine>
struct combine_as {
  Combine combine;

  SMALTI_INLINE T operator()(T a, T b) { return static_cast<T>(combine(a, b)); }
};

/// Room for Count values in the block's scratch. Every use begins with this barrier and none ends with one, so a call
/// under no_trailing_sync never leaves the scratch exposed.
template <class T, int Count>
SMALTI_INLINE T* claim_scratch(source_line where = {}) {
  static_assert(sizeof(T) * Count <= arch::block_scratch_bytes,
                "smalti: the values exceed the block's 2048 bytes of scratch. Pass a smaller value or tile.");
  arch::block_barrier(where);
  return static_cast<T*>(arch::block_scratch());
}

/// Whether values must pass through the block's scratch: in a block, and in a grid that spans warps.
template <class Scope>
inline constexpr bool has_many_warps = Scope::is_block || Scope::static_size > arch::warp_size;

/// Whether the caller may write the scratch. A copy of a grid may not.
template <class Scope>
SMALTI_INLINE bool writes_scratch([[maybe_unused]] Scope scope) {
  if constexpr (Scope::is_grid) {
    return scope.stores();
  } else {
    return true;
  }
}

/// The lanes in the caller's warp. The last warp of a block may be ragged.
template <class Block>
SMALTI_INLINE int lanes_present(Block block) {
  if (Block::static_size % arch::warp_size == 0) return arch::warp_size;
  return min(block.size() - block.rank() / arch::warp_size * arch::warp_size, int{arch::warp_size});
}

template <class Block, class T, class Combine>
SMALTI_INLINE T reduce_block(Block block, T value, Combine combine, source_line where) {
  const int warp_number = block.rank() / arch::warp_size;
  const int lane = block.rank() % arch::warp_size;
  const int present = lanes_present(block);
  SMALTI_DETAIL_UNROLL
  for (int distance = 1; distance < arch::warp_size; distance *= 2) {
    const bool has_partner = lane + distance < present;
    const T other = arch::shuffle(arch::lane_mask(0, present), value, has_partner ? lane + distance : lane, where);
    if (has_partner) value = combine(value, other);
  }
  T* partial = claim_scratch<T, arch::warp_size>(where);
  if (lane == 0 && writes_scratch(block)) observed(partial + warp_number, access::write) = value;
  block.sync(where);
  value = observed(partial, access::read);
  for (int w = 1; w * arch::warp_size < block.size(); ++w) value = combine(value, observed(partial + w, access::read));
  return value;
}

/// Whether the scope combines its members' values in own_reduce(scope, value, combine), as a vendor scope does.
template <class Scope, class = void>
inline constexpr bool has_own_reduce = false;
#ifdef __CUDA_ARCH__
template <class Scope>
inline constexpr bool has_own_reduce<Scope, typename Scope::own_reduce_tag> = true;
#endif

template <class Scope, class = void>
inline constexpr bool is_vendor_scope = false;
template <class Scope>
inline constexpr bool is_vendor_scope<Scope, decltype(void(typename Scope::native_scope{}))> = true;

/// The scope for a `reduce` inside a native routine, whose bits must not depend on a vendor.
template <class Scope>
SMALTI_INLINE auto undelegated([[maybe_unused]] Scope scope) {
  if constexpr (is_vendor_scope<Scope>) {
    return typename Scope::native_scope{};
  } else {
    return scope;
  }
}

}  // namespace detail

/// The value that member `from` passed.
template <class Scope, class T, detail::if_scope<Scope> = 0>
SMALTI_INLINE T broadcast([[maybe_unused]] Scope scope, T value, [[maybe_unused]] int from,
                          [[maybe_unused]] detail::source_line where = {}) {
  if constexpr (detail::has_many_warps<Scope>) {
    T* slot = detail::claim_scratch<T, 1>(where);
    if (scope.rank() == from && detail::writes_scratch(scope)) detail::observed(slot, detail::access::write) = value;
    scope.sync(where);
    return detail::observed(slot, detail::access::read, where);
  } else if constexpr (Scope::static_size > 1) {
    return detail::arch::shuffle<Scope::static_size>(scope.mask(), value, from, where);
  } else {
    return value;
  }
}

/// Combines one value from each member, in a fixed order. `combine` must be associative and commutative.
template <class Scope, class T, class Combine = plus, detail::if_scope<Scope> = 0,
          detail::enable_if<!detail::has_view<T>> = 0>
SMALTI_INLINE T reduce([[maybe_unused]] Scope scope, T value, [[maybe_unused]] Combine combine = {},
                       [[maybe_unused]] detail::source_line where = {}) {
  if constexpr (detail::has_own_reduce<Scope>) {
    return own_reduce(scope, value, combine);
  } else if constexpr (detail::has_many_warps<Scope>) {
    return detail::reduce_block(scope, value, combine, where);
  } else if constexpr (Scope::static_size > 1) {
    return detail::arch::butterfly<Scope::static_size>(scope.mask(), value, combine, where);
  } else {
    return value;
  }
}

/// Whether the predicate holds in at least one member.
template <class Scope, detail::if_scope<Scope> = 0>
SMALTI_INLINE bool any(Scope scope, bool predicate, detail::source_line where = {}) {
  return reduce(detail::undelegated(scope), predicate ? 1 : 0, maximum{}, where) != 0;
}

/// Whether the predicate holds in every member.
template <class Scope, detail::if_scope<Scope> = 0>
SMALTI_INLINE bool all(Scope scope, bool predicate, detail::source_line where = {}) {
  return !any(scope, !predicate, where);
}

}  // namespace smalti
