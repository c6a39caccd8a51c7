// Launches the routines that work row by row.
#pragma once

#include <smalti/blas/rows.hpp>
#include <smalti/host/arguments.hpp>
#include <smalti/host/on_arrays.hpp>
#include <smalti/host/spread.hpp>
#include <smalti/tuning/sm90/matrix_vector.hpp>

namespace smalti::detail {

template <class View>
struct row_planner {
  using array = decltype(array_of(declared<View>()));
  static constexpr batch_plan plan = plan_rows(static_elements<array>, sizeof(typename View::scalar));
};

/// The batch with the triangle that a mirrored routine takes by default, so that staging can skip the other.
template <mirroring Kind, class Batch>
auto with_triangle(Batch A) {
  constexpr unsigned given = Batch::item::form;
  if constexpr (Kind == mirroring::none || (given & form::triangle) != 0) {
    return A;
  } else {
    return A.template with_form<given | form::lower>();
  }
}

/// Runs a routine whose rows are independent, so that a large matrix can have many blocks. How many depends only on its
/// shape, which keeps the bits the same in any batch.
template <class Executor, class Routine, class Batch, bool Written, class... Roles>
status run_rows(Executor executor, Routine routine, index_t count, role<Batch, Written> A, Roles... roles) {
  using planner = row_planner<typename Batch::item>;
  const auto work = job_on_arrays(routine, A.batch, count);
  const role<decltype(arrays_of(A.batch)), Written> arrays{arrays_of(A.batch), A.is_read};
  if constexpr (planner::plan.rows == 0) {
    constexpr index_t elements_a_thread = 32;
    constexpr index_t most_blocks = 4096;
    const index_t rows = A.batch.shape().rows();
    const index_t elements = index_t{arrays.batch.shape().rows()} * arrays.batch.shape().cols();
    const index_t threads = min(max(elements / elements_a_thread, rows), rows * arch::warp_size);
    const index_t blocks = min(threads / spread_threads, most_blocks);
    if (blocks > 1) return run_spread(executor, static_cast<int>(blocks), work, arrays, roles...);
  }
  return run_planned<planner>(executor, work, arrays, roles...);
}

}  // namespace smalti::detail
