// The precompiled kernel of an operation: a block of any size takes items of any shape in turn.
#pragma once

#include <algorithm>

#include "general.hpp"
#include "launch.hpp"

namespace smalti::detail::runtime {

template <class Item>
struct general_kernel {
  using smalti_kernel_tag = void;
  static constexpr int max_threads = block_plan.threads;

  index_t count;
  room_plan plan;
  unsigned char* rooms;  // One for each block, or null if they are in shared memory
  call work;

  SMALTI_INLINE void operator()() const {
    const index_t first = block_index().x;
    unsigned char* const room = rooms != nullptr  ? rooms + first * plan.bytes
                                : plan.bytes != 0 ? shared_memory<unsigned char>()
                                                  : nullptr;
    for (index_t item = first; item < count; item += grid_shape().x) Item::run(block<>{}, work, item, plan, room);
  }
};

/// Rooms in global memory take at most this much, unless one alone is larger.
inline constexpr index_t most_room_bytes = index_t{128} << 20;
inline constexpr index_t most_general_blocks = index_t{1} << 20;

/// A block keeps all its operands in shared memory if they fit.
template <class Executor, class Start>
status launch_with_rooms(Executor executor, const call& work, Start start) {
  const room_plan whole(work, true);
  const room_plan plan = whole.bytes <= default_shared_bytes ? whole : room_plan(work, false);
  const bool is_shared = plan.bytes <= default_shared_bytes;
  const index_t most_blocks = is_shared ? most_general_blocks : max<index_t>(most_room_bytes / plan.bytes, 1);
  const index_t blocks = min(count_of(work), most_blocks);
  const index_t bytes = is_shared ? 0 : blocks * plan.bytes;
  scratch_memory<Executor> memory(executor, stand_in_for(work.op));
  if (status taken = memory.reserve(bytes); !taken.ok()) return taken;
  return start(launch_config{static_cast<int>(blocks), general_threads(work),
                             static_cast<std::size_t>(is_shared ? plan.bytes : 0)},
               plan, memory.template take<unsigned char>(static_cast<double>(bytes)));
}

template <class Family, class T, class Executor>
void launch_general(Executor executor, const call& work, status& verdict) {
  Family::template with_item<T>(work.op, [&](auto item) {
    verdict = launch_with_rooms(executor, work, [&](const launch_config& config, room_plan plan, unsigned char* rooms) {
      return launch(executor, config, general_kernel<decltype(item)>{count_of(work), plan, rooms, work});
    });
  });
}

}  // namespace smalti::detail::runtime
