// What a call needs, as constant expressions that the host can use to size a launch.
#pragma once

#include <smalti/scope/crew.hpp>
#include <smalti/tuning/phases.hpp>

namespace smalti {

struct requirements {
  /// The most static shared memory that the call reserves by itself. All calls in a kernel share the same bytes.
  int scratch_bytes;
  /// The fewest threads that give a right answer.
  int least_threads;
  /// The members past which the call gets little faster.
  int preferred_threads;
  /// Whether static-size views are held in registers in every phase of the work, rather than worked on in memory.
  bool in_registers;
};

namespace detail {

/// The grid of the last phase, or none if any phase works in memory.
template <class Scope>
SMALTI_INLINE constexpr placement place_all(phases all) {
  placement where;
  for (int i = 0; i < all.count && (i == 0 || where.in_registers()); ++i) {
    where = place_work(all.work[i], Scope::static_size, Scope::is_block);
  }
  return where;
}

template <class Scope>
SMALTI_INLINE constexpr placement place_operation(problem p) {
  if (is_within(p.op, operation::eig2, operation::closest_rotation)) return {1, 1};
  const phases all = phases_of(p);
  const placement where = place_all<Scope>(all);
  const bool also_solves = p.op == operation::posv || p.op == operation::gesv || p.op == operation::gesv_no_pivoting;
  if (where.in_registers() || !also_solves) return where;

  // A matrix that does not fit beside its right-hand sides is factored first.
  const workload factor{all.work[0].kind, p.rows, p.rows, 0, p.scalar_bytes};
  return place_all<Scope>({2, {factor, {method::substitution, p.rows, p.rows, p.sides, p.scalar_bytes}}});
}

/// Pivoted LDL^T names rows at run time, so its grid leaves the matrix in memory unless it is one thread.
SMALTI_INLINE constexpr bool holds_registers(operation op, int rows, placement where) {
  if (op != operation::ldlt && op != operation::ldlt_solve) return where.in_registers();
  return where.members() == 1 && rows <= largest_for_lone_thread;
}

/// A substitution passes values through the scratch only between the warps of a grid.
SMALTI_INLINE constexpr bool uses_scratch(operation op, placement where) {
  if (op < operation::dot || is_within(op, operation::eig2, operation::closest_rotation)) return false;
  return !is_within(op, operation::trsv, operation::getrs) || where.members() > arch::warp_size;
}

/// The size of block that gives each thread a few of so many elements.
SMALTI_INLINE constexpr int threads_for(index_t elements) {
  constexpr int elements_a_thread = 8;
  const int busy = static_cast<int>(min<index_t>(elements / elements_a_thread, 256));
  return ceil_power_of_two(max(busy, int{arch::warp_size}));
}

}  // namespace detail

/// The needs of `op` on views. The extents are those of problem_of.
template <class T, class Scope, detail::if_scope<Scope> = 0>
SMALTI_INLINE constexpr requirements requirements_of(operation op, Scope /*scope*/, int rows, int cols = 0,
                                                     int sides = 0) {
  static_assert(!detail::is_vendor_scope<Scope>,
                "smalti::requirements_of: a vendor scope needs a scratch from you. Ask sm::nvidia::requirements_of.");
  const problem p = problem_of<T>(op, rows, cols, sides);
  const bool is_static = detail::is_static(p);
  const detail::placement where = is_static ? detail::place_operation<Scope>(p) : detail::placement{};
  const bool in_registers = detail::holds_registers(op, rows, where);

  const bool passes_info = Scope::delegates && op == operation::eig3;  // From sm::tuned's body to the other threads
  const bool reserves = Scope::is_block && (passes_info || detail::uses_scratch(op, where));
  const int scratch_bytes = reserves ? detail::arch::block_scratch_bytes : 0;
  if (Scope::static_size != dynamic) return {scratch_bytes, Scope::static_size, Scope::static_size, in_registers};

  constexpr int usual_block = 128;
  if (!is_static) return {scratch_bytes, 1, usual_block, false};
  if (where.in_registers()) return {scratch_bytes, 1, detail::arch::warp_size, in_registers};
  const bool changes_only_sides = p.sides != 0 && op < operation::potrf;
  const index_t changed = index_t{rows} * (index_t{p.sides} + (changes_only_sides ? 0 : p.cols));
  return {scratch_bytes, 1, detail::threads_for(changed), false};
}

}  // namespace smalti
