// Scans of one value from each member, in the order of their ranks. `combine` need only be associative.
#pragma once

#include <smalti/scope/collectives.hpp>

namespace smalti {
namespace detail {

template <class T>
struct scanned {
  T before;  // The values of all lower ranks, combined. It means nothing in member 0.
  T total;
};

/// A scan among the Width lanes that `lane` numbers. Only the first `active` of them bring a value.
template <int Width, class T, class Combine>
SMALTI_INLINE scanned<T> scan_lanes(unsigned mask, int lane, int active, T value, Combine combine) {
  SMALTI_DETAIL_UNROLL
  for (int distance = 1; distance < Width; distance *= 2) {
    const T earlier = arch::shuffle<Width>(mask, value, max(lane - distance, 0));
    if (lane >= distance && lane < active) value = combine(earlier, value);
  }
  return {arch::shuffle<Width>(mask, value, max(lane - 1, 0)), arch::shuffle<Width>(mask, value, max(active - 1, 0))};
}

/// Only the first `active` members bring a value, and only they get a `before`.
template <class Scope, class T, class Combine>
SMALTI_INLINE scanned<T> scan_members([[maybe_unused]] Scope scope, [[maybe_unused]] int active, T value,
                                      [[maybe_unused]] Combine combine) {
  if constexpr (has_many_warps<Scope>) {
    const int warp_number = scope.rank() / arch::warp_size;
    const int lane = scope.rank() % arch::warp_size;
    const int present = lanes_present(scope);
    const scanned<T> near = scan_lanes<arch::warp_size>(
        arch::lane_mask(0, present), lane, min(active - warp_number * arch::warp_size, present), value, combine);
    T* totals = claim_scratch<T, arch::warp_size>();
    if (lane == 0 && writes_scratch(scope)) observed(totals + warp_number, access::write) = near.total;
    scope.sync();
    scanned<T> result{near.before, observed(totals, access::read)};
    for (int w = 1; w * arch::warp_size < active; ++w) {
      if (w == warp_number && scope.rank() < active) {
        result.before = lane == 0 ? result.total : combine(result.total, near.before);
      }
      result.total = combine(result.total, observed(totals + w, access::read));
    }
    return result;
  } else if constexpr (Scope::static_size > 1) {
    return scan_lanes<Scope::static_size>(scope.mask(), scope.rank(), active, value, combine);
  } else {
    return {value, value};
  }
}

}  // namespace detail

/// The values of the members up to and including the caller, combined.
template <class Scope, class T, class Combine = plus, detail::if_scope<Scope> = 0,
          detail::enable_if<!detail::has_view<T>> = 0>
SMALTI_INLINE T inclusive_scan(Scope scope, T value, Combine combine = {}) {
  detail::combine_as<T, Combine> join{combine};
  const T before = detail::scan_members(scope, scope.size(), value, join).before;
  return scope.rank() == 0 ? value : join(before, value);
}

/// `initial` and the values of the members before the caller, combined.
template <class Scope, class T, class Combine = plus, detail::if_scope<Scope> = 0,
          detail::enable_if<!detail::has_view<T>> = 0>
SMALTI_INLINE T exclusive_scan(Scope scope, T value, detail::bare<T> initial = {}, Combine combine = {}) {
  detail::combine_as<T, Combine> join{combine};
  const T before = detail::scan_members(scope, scope.size(), value, join).before;
  return scope.rank() == 0 ? initial : join(initial, before);
}

}  // namespace smalti
