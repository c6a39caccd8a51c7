// Launches the two kinds of batched kernel. They are templates on the executor, so that the simulator can run them too.
#pragma once

#include <climits>

#include <smalti/host/names.hpp>
#include <smalti/host/resources.hpp>

#include "recipe.hpp"

namespace smalti::detail::runtime {

/// Calls start(config, arguments) for a normal call of this shape, after finding the workspace that it needs.
template <class Executor, class Start>
status launch_specialised(Executor executor, kernel_arguments& arguments, const call_shape& shape, const recipe& chosen,
                          Start start) {
  call& work = arguments.work;
  const index_t count = count_of(work);
  const index_t groups = (count - 1) / chosen.items_a_block + 1;
  if (groups > INT_MAX / chosen.blocks_an_item) {
    return {status_code::not_supported, "launch: the batch needs more than 2147483647 blocks. Split it."};
  }
  arguments.count = count * chosen.blocks_an_item;
  const auto keep_one_stride = [&](array& at, array_shape kind) {
    if (kind.items != batching::nested) at.item_strides[0] = at.item_strides[work.axes - 1];
  };
  for (int position = 0; position < most_operands && work.axes > 1; ++position) {
    keep_one_stride(work.operands[position].place, shape.operands.at(position).place);
    keep_one_stride(work.operands[position].source, shape.operands.at(position).source);
  }

  const auto bytes_for = [&](int position) -> index_t {
    if (!chosen.needs_place(position)) return 0;
    const operand& X = work.operands[position];
    return round_up<index_t>(count * X.rows * X.cols * bytes_of(work.type, signature_of(work.op).each[position].holds),
                             128);
  };
  index_t bytes = 0;
  for (int position = 0; position < most_operands; ++position) bytes += bytes_for(position);
  scratch_memory<Executor> memory(executor, stand_in_for(work.op));
  if (status taken = memory.reserve(bytes); !taken.ok()) return taken;
  for (int position = 0; position < most_operands && bytes != 0; ++position) {
    operand& X = work.operands[position];
    if (!chosen.needs_place(position)) continue;
    X.place.data = memory.template take<unsigned char>(static_cast<double>(bytes_for(position)));
    X.place.item_strides[0] = index_t{X.rows} * X.cols;
  }
  const auto blocks = static_cast<int>(groups * chosen.blocks_an_item);
  return start(launch_config{blocks, chosen.threads, static_cast<std::size_t>(chosen.shared_bytes)}, arguments);
}

/// The threads of a general kernel's block, which works on one item at a time.
inline int general_threads(const call& work) {
  constexpr index_t elements_a_thread = 16;
  index_t elements = 0;
  for (const operand& X : work.operands) elements = max(elements, index_t{X.rows} * X.cols);
  const index_t wanted = min<index_t>(elements / elements_a_thread, block_plan.threads);
  return max(ceil_power_of_two(static_cast<int>(wanted)), int{arch::warp_size});
}

/// Launches the general kernel if the family has the operation of this call from with_lower_triangles.
template <class Family, class T, class Executor>
void launch_general(Executor executor, const call& work, status& verdict);

}  // namespace smalti::detail::runtime
