// Scans of a vector of any element type. `combine` need only be associative, and y may be x itself. Each routine
// returns -i if the length of argument i does not fit.
#pragma once

#include <smalti/blas/require_entries.hpp>
#include <smalti/scope/scan.hpp>

namespace smalti {
namespace detail {

/// In each round a member takes a run of neighbouring elements, so that only the runs' totals pass between members.
/// `carry` stands for all that came before the round. An inclusive scan starts without one.
template <bool Inclusive, class Scope, class X, class Y, class Combine>
SMALTI_INLINE int scan_vector(Scope scope, X x, Y y, typename X::scalar carry, Combine given) {
  using T = typename X::scalar;
  combine_as<T, Combine> combine{given};
  constexpr int run = sizeof(T) > 8 ? 2 : 4;
  // A lone thread's short scan is unrolled in full, so that a local array can be registers.
  [[maybe_unused]] constexpr int unrolled = Scope::static_size == 1 && X::is_static && X::static_rows <= 64 ? 32 : 1;
  if (const int info = pair_misfit(1, x, y)) return info;
  SMALTI_DETAIL_UNROLL_BY(unrolled)
  for (int left = x.rows(); left > 0; left -= run * scope.size()) {
    const int length = min(left - run * scope.rank(), run);
    const int first = x.rows() - left + (length > 0 ? run * scope.rank() : 0);
    T sums[run] = {};
    repeat<run>([&](int e) {
      if (e < length) sums[e] = x.load(first + e);
    });
    repeat<run - 1>([&](int e) { sums[e + 1] = e + 1 < length ? combine(sums[e], sums[e + 1]) : sums[e]; });

    const int active = min((left - 1) / run + 1, scope.size());
    const scanned<T> runs = scan_members(scope, active, sums[run - 1], combine);
    const bool has_carry = !Inclusive || left != x.rows();
    const bool has_prefix = has_carry || scope.rank() != 0;
    T prefix = carry;
    if (scope.rank() != 0 && length > 0) prefix = has_carry ? combine(carry, runs.before) : runs.before;
    if constexpr (Scope::is_grid) scope.sync();  // A copy of the grid may still be reading.
    repeat<run>([&](int e) {
      if (e >= length || !takes_part(scope)) return;
      if constexpr (Inclusive) {
        y.store(first + e, 0, has_prefix ? combine(prefix, sums[e]) : sums[e]);
      } else {
        y.store(first + e, 0, e == 0 ? prefix : combine(prefix, sums[max(e - 1, 0)]));
      }
    });
    carry = has_carry ? combine(carry, runs.total) : runs.total;
  }
  finish(scope);
  return 0;
}

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_SCAN(routine, x, y) \
  SMALTI_DETAIL_REQUIRE_MAP(routine, x, y)        \
  SMALTI_DETAIL_REQUIRE_VIEW(routine, x)          \
  SMALTI_DETAIL_REQUIRE_VIEW(routine, y)          \
  SMALTI_DETAIL_REQUIRE_VECTOR(routine, x)        \
  SMALTI_DETAIL_REQUIRE_GENERAL(routine, y)

/// y(i) combines x(0) to x(i).
template <class Scope, class X, class Y, class Combine = plus, detail::if_scope<Scope> = 0,
          detail::enable_if<detail::has_view<X>> = 0>
SMALTI_INLINE int inclusive_scan(Scope scope, X&& x, Y&& y, Combine combine = {}) {
  SMALTI_DETAIL_REQUIRE_SCAN(inclusive_scan, x, y)
  { return detail::scan_vector<true>(scope, x, y, {}, combine); }
}

/// y(i) combines `initial` and x(0) to x(i - 1).
template <class Scope, class X, class Y, class Combine = plus, detail::if_scope<Scope> = 0,
          detail::enable_if<detail::has_view<X>> = 0>
SMALTI_INLINE int exclusive_scan(Scope scope, X&& x, Y&& y, detail::scalar_for<X> initial = {}, Combine combine = {}) {
  SMALTI_DETAIL_REQUIRE_SCAN(exclusive_scan, x, y)
  { return detail::scan_vector<false>(scope, x, y, initial, combine); }
}

}  // namespace smalti
