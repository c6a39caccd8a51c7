// Runs a call on groups: it sorts the items, and launches one kernel for each class of sizes, the largest first.
#pragma once

#include <algorithm>

#include <smalti/host/group/sort.hpp>
#include <smalti/host/names.hpp>

namespace smalti::detail::groups {

/// A kernel states the `largest` size that it takes, its `teams` a block, and how many blocks an item `shares`.
template <class... Kernels>
struct size_classes {};

/// Where the host cannot know a class's count, its blocks take items in turn.
inline constexpr int blocks_a_multiprocessor = 16;

template <class Item, class Executor>
class class_launcher {
 public:
  /// `known` is the host's copy of the head, or null.
  class_launcher(Executor executor, const group_call& call, table<Item> sorted, const table_head* known)
      : executor_(executor), call_(call), sorted_(sorted), known_(known) {}

  /// The classes are in falling order.
  template <class Kernel, class... Smaller>
  status run(size_classes<Kernel, Smaller...> /*classes*/) const {
    constexpr int below = std::max({0, Smaller::largest...});
    const stretch<Item> part{sorted_.head(), sorted_.items(), bin_of(Kernel::largest),
                             below == 0 ? bins : bin_of(below)};
    const int count = known_ != nullptr ? known_->starts[part.end_bin] - known_->starts[part.first_bin] : call_.count;
    int blocks = count == 0 ? 0 : (count - 1) / Kernel::teams + 1;
    status verdict;
    if (known_ == nullptr) {
      matmul::gpu_description gpu;
      verdict = describe_gpu(executor_, gpu);
      blocks = min(blocks, gpu.multiprocessors * blocks_a_multiprocessor);
    }
    if (verdict.ok())
      verdict = launch(executor_, {dims(blocks, Kernel::shares), Kernel::max_threads}, Kernel{{call_}, part});
    if constexpr (sizeof...(Smaller) != 0) {
      if (verdict.ok()) return run(size_classes<Smaller...>{});
    }
    return verdict;
  }

 private:
  Executor executor_;
  const group_call& call_;
  table<Item> sorted_;
  const table_head* known_;
};

/// The count is positive.
template <class Work, class Executor>
status run_group(Executor executor, const group_call& call) {
  using item = typename Work::item;
  scratch_memory<Executor> memory(executor, call.op);
  const std::size_t bytes = table<item>::bytes(call.count);
  status verdict = call.workspace == nullptr ? memory.reserve(bytes) : status{};
  if (!verdict.ok()) return verdict;
  const table<item> sorted{call.workspace == nullptr ? memory.template take<tallies>(static_cast<double>(bytes))
                                                     : static_cast<tallies*>(call.workspace)};
  table_head head{};
  const bool is_on_host = call.A.views != nullptr;
  verdict =
      is_on_host ? sort_on_host<Work>(executor, call, sorted, head) : sort_on_executor<Work>(executor, call, sorted);
  if (!verdict.ok()) return verdict;
  return class_launcher<item, Executor>(executor, call, sorted, is_on_host ? &head : nullptr)
      .run(typename Work::classes{});
}

#ifdef SMALTI_HAS_RUNTIME

/// libsmalti's kernels serve whichever compiler builds the file, so that a call has one definition.
template <class Work>
status run_group(device gpu, const group_call& call) {
  return runtime::run_group_on_gpu(call, gpu.stream);
}

#endif

}  // namespace smalti::detail::groups
