// What the level 3 routines share: their checks, their scratch, and the launch of the direct kernel.
#pragma once

#include <smalti/host/large/level3/multiplier.hpp>
#include <smalti/host/overlapping_launch.hpp>
#include <smalti/large/level3/direct_product.hpp>

namespace smalti::detail::large::level3 {

/// The operand as argument_check takes it.
template <class T>
auto checked(const any_matrix<T>& A) {
  using view = matrix_view<const T, dynamic, dynamic, dynamic, dynamic>;
  return as_batch(view(A.data, A.rows, A.cols, A.row_stride, A.col_stride));
}

template <class Executor, class T>
status run_directly(Executor executor, const any_product<T>& product) {
  if (product.C.rows == 0 || product.C.cols == 0 || (product.depth() == 0 && product.beta == T(1))) return {};
  const direct_kernel<T> kernel(product);
  return launch_overlapping(executor, launch_config{as_extent(kernel.blocks()), kernel.block()}, kernel);
}

/// Returns use(matrix), for a matrix of scratch that is conjugated if `flags` say so.
template <class T, class Executor, class Use>
status with_scratch(Executor executor, operation routine, int rows, int cols, bool is_row_major, unsigned flags,
                    Use use) {
  constexpr index_t line_multiple = 8;  // Every tiling then reads it in place.
  const index_t leading = round_up<index_t>(is_row_major ? cols : rows, line_multiple);
  const std::size_t bytes = leading * (is_row_major ? rows : cols) * sizeof(T);
  scratch_memory<Executor> memory(executor, routine);
  if (status taken = memory.reserve(bytes); !taken.ok()) return taken;
  return use(any_matrix<T>{memory.template take<T>(static_cast<double>(bytes)), rows, cols, is_row_major ? leading : 1,
                           is_row_major ? 1 : leading, flags & form::conjugated});
}

}  // namespace smalti::detail::large::level3
