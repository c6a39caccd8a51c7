// The scopes: who works on one problem. Each has size() members, which rank() numbers from 0.
#pragma once

#include <smalti/arch/barrier.hpp>
#include <smalti/arch/warp.hpp>

namespace smalti {

namespace detail {

struct scope_base {
  static constexpr bool is_block = false;
  static constexpr bool is_grid = false;
  static constexpr bool trailing_sync = true;
  static constexpr bool delegates = false;  // See tuning/delegate.hpp.
  using scope_tag = void;
};

template <class T, class = void>
inline constexpr bool is_scope = false;
template <class T>
inline constexpr bool is_scope<T, typename T::scope_tag> = true;

/// Keeps a routine's in-kernel form apart from its host form.
template <class T>
using if_scope = enable_if<is_scope<T>>;

}  // namespace detail

/// The calling thread alone. It is also plain serial code on the host.
struct thread : detail::scope_base {
  static constexpr int static_size = 1;

  SMALTI_INLINE constexpr int size() const { return 1; }
  SMALTI_INLINE constexpr int rank() const { return 0; }
  SMALTI_INLINE void sync(detail::source_line /*where*/ = {}) const {}
};

/// Count neighbouring lanes, starting at a multiple of Count. The groups of one warp may diverge.
template <int Count>
struct lanes : detail::scope_base {
  static_assert(Count == 2 || Count == 4 || Count == 8 || Count == 16 || Count == 32,
                "smalti::lanes: the count must be 2, 4, 8, 16 or 32. For one lane use sm::thread.");
  static constexpr int static_size = Count;

  SMALTI_INLINE constexpr int size() const { return Count; }
  SMALTI_INLINE int rank() const { return detail::arch::lane() & (Count - 1); }
  SMALTI_INLINE unsigned mask() const { return detail::arch::lane_mask(detail::arch::lane() & ~(Count - 1), Count); }

  /// Waits for all members, and makes their writes visible to each other.
  SMALTI_INLINE void sync(detail::source_line where = {}) const { detail::arch::warp_barrier(mask(), where); }
};

/// All 32 lanes of a warp.
using warp = lanes<detail::arch::warp_size>;

/// The whole block, of any size and shape. Naming the size lets large problems spread over the block's registers.
template <int Threads = dynamic>
struct block : detail::scope_base {
  static_assert(Threads == dynamic || (Threads >= 1 && Threads <= 1024),
                "smalti::block: a block has 1 to 1024 threads. Write sm::block{} if the size is not known.");
  static constexpr int static_size = Threads;
  static constexpr bool is_block = true;

  SMALTI_INLINE int size() const { return Threads == dynamic ? launched_size() : Threads; }

  SMALTI_INLINE int rank() const {
    return Threads == dynamic ? detail::arch::thread_rank() : detail::arch::thread_rank_among(Threads);
  }

  /// Waits for all members, and makes their writes visible to each other.
  SMALTI_INLINE void sync(detail::source_line where = {}) const { detail::arch::block_barrier(where); }

 private:
  SMALTI_INLINE static int launched_size() {
    const dims shape = block_shape();
    return shape.x * shape.y * shape.z;
  }
};

namespace detail {

template <class Scope>
struct unsynced : Scope {
  static constexpr bool trailing_sync = false;
};

/// The scope without its no_trailing_sync, for the inner calls of a routine.
template <class Scope>
SMALTI_INLINE Scope synced(Scope scope) {
  return scope;
}

template <class Scope>
SMALTI_INLINE Scope synced(unsynced<Scope> scope) {
  return scope;
}

/// The last barrier of a routine.
template <class Scope>
SMALTI_INLINE void finish([[maybe_unused]] Scope scope) {
  if constexpr (Scope::trailing_sync) scope.sync();
}

}  // namespace detail

/// The same scope, whose calls leave out their last barrier. Call sync() before touching such a call's operands again.
template <class Scope, detail::if_scope<Scope> = 0>
SMALTI_INLINE auto no_trailing_sync(Scope scope) {
  return detail::unsynced<decltype(detail::synced(scope))>{detail::synced(scope)};
}

/// The same scope, whose calls keep their last barrier. A routine of your own makes its inner calls with this, since
/// its caller may have passed a no_trailing_sync scope.
template <class Scope, detail::if_scope<Scope> = 0>
SMALTI_INLINE auto with_trailing_sync(Scope scope) {
  return detail::synced(scope);
}

/// The last barrier of a routine of your own: sync(), unless the scope is a no_trailing_sync one.
template <class Scope, detail::if_scope<Scope> = 0>
SMALTI_INLINE void trailing_sync([[maybe_unused]] Scope scope, [[maybe_unused]] detail::source_line where = {}) {
  if constexpr (Scope::trailing_sync) scope.sync(where);
}

/// The number of the caller's scope in the whole launch: the usual choice of its problem.
template <class Scope, detail::if_scope<Scope> = 0>
SMALTI_INLINE index_t problem_index(Scope scope) {
  const dims at = block_index();
  const dims grid = grid_shape();
  const index_t block_number = at.x + grid.x * (at.y + index_t{grid.y} * at.z);
  const block<> whole{};
  return block_number * (whole.size() / scope.size()) + whole.rank() / scope.size();
}

}  // namespace smalti
