// Launches the routines that work row by row.
#pragma once

#include <smalti/blas/rows.hpp>
#include <smalti/host/arguments.hpp>
#include <smalti/host/on_arrays.hpp>
#include <smalti/host/spread.hpp>

namespace smalti::detail {

/// The batch with the triangle that a mirrored routine takes by default, so that staging can skip the other.
template <mirroring Kind, class Batch>
auto with_triangle(Batch A) {
  if constexpr (Kind == mirroring::none) {
    return A;
  } else {
    return triangle_batch(A);
  }
}

/// Runs a routine whose rows are independent, so that a large matrix can have many blocks. How many depends only on its
/// shape, which keeps the bits the same in any batch.
template <operation Op, class Executor, class Routine, class Batch, bool Written, bool BothWays, class... Roles>
status run_rows(Executor executor, Routine routine, index_t count, role<Batch, Written, BothWays> A, Roles... roles) {
  using arrays = decltype(arrays_of(A.batch));
  using problem = static_problem<Op, typename arrays::item, has_sides(Op) ? 1 : 0>;
  const auto work = job_on_arrays(routine, A.batch, count);
  const role<arrays, Written, BothWays> stored{arrays_of(A.batch), A.is_read};
  if constexpr (built_in_plan(problem::value, many_problems).rows == 0 &&
                !goes_to_library<Executor, Op, decltype(work), decltype(stored), Roles...>) {
    const auto array = stored.batch.shape();
    const int blocks = blocks_for_rows(A.batch.shape().rows(), index_t{array.rows()} * array.cols());
    if (blocks > 1) return run_spread(executor, blocks, work, stored, roles...);
  }
  return run_problems<problem>(executor, work, stored, roles...);
}

}  // namespace smalti::detail
