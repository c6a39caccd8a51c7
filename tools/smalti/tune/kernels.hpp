// What the generated files instantiate: a kernel with a block for each problem, and a host call with a pinned plan.
#pragma once

#include <smalti/arch/copy.hpp>
#include <smalti/core/view.hpp>
#include <smalti/host/device.hpp>
#include <smalti/tuning/batch_plan.hpp>
#include <smalti/tuning/tuned.hpp>

#include "tune/calls.hpp"
#include "tune/entry.hpp"

#define SMALTI_TUNE_EXPORT extern "C" __attribute__((visibility("default"))) const tune::entry

namespace tune {

/// An operand of Count elements that a block holds in shared memory.
template <class Element, int Count, bool Read, bool Written>
struct held {
  static constexpr int bytes = sm::detail::round_up<int>(Count * sizeof(Element), sm::detail::arch::widest_access);

  SMALTI_INLINE static void fetch(void* shared, void* global) {
    for_each_piece<Read>(shared, global,
                         [](Element* near, const Element* far) { sm::detail::arch::copy_async<piece>(near, far); });
  }

  SMALTI_INLINE static void flush(void* shared, void* global) {
    for_each_piece<Written>(shared, global, [](const Element* near, Element* far) {
      sm::detail::arch::store_packet(far, sm::detail::arch::load_packet<piece>(near));
    });
  }

 private:
  static constexpr int piece = Count * sizeof(Element) == bytes ? sm::detail::arch::widest_access / sizeof(Element) : 1;

  template <bool Wanted, class Copy>
  SMALTI_INLINE static void for_each_piece(void* shared, void* global, Copy copy) {
    const sm::block<> block{};
    Element* const item = static_cast<Element*>(global) + sm::index_t{sm::block_index().x} * Count;
    SMALTI_DETAIL_NO_UNROLL
    for (int i = block.rank() * piece; Wanted && i < Count; i += block.size() * piece) {
      copy(static_cast<Element*>(shared) + i, item + i);
    }
  }
};

/// A user's kernel, as the tuner imagines it: the block loads its problem, makes one call, and stores the results.
/// It has launch bounds only if the scope's size is static.
template <class Call, class T, int N, class Scope, class A, class B, class C>
struct block_kernel {
  static constexpr int max_threads = Scope::static_size == sm::dynamic ? 0 : Scope::static_size;
  static constexpr int shared_bytes = A::bytes + B::bytes + C::bytes;

  item_operands<T, N> global;
  int* info;

  SMALTI_HOST_DEVICE void operator()() const {
    const sm::block<> block{};
    unsigned char* const start = sm::shared_memory<unsigned char>();
    const item_operands<T, N> shared{{start, start + A::bytes, start + A::bytes + B::bytes}};
    A::fetch(shared.data[0], global.data[0]);
    B::fetch(shared.data[1], global.data[1]);
    C::fetch(shared.data[2], global.data[2]);
    sm::detail::arch::commit_copies();
    sm::detail::arch::wait_for_copies();
    block.sync();

    [[maybe_unused]] const auto result = Call::in_kernel(Scope{}, shared);
    // The last thread reports, as every one must get the answer.
    if (Call::gives != answer::none && block.rank() == block.size() - 1) report(result);

    A::flush(shared.data[0], global.data[0]);
    B::flush(shared.data[1], global.data[1]);
    if constexpr (Call::gives != answer::value) C::flush(shared.data[2], global.data[2]);
  }

 private:
  SMALTI_INLINE void report(int result) const { info[sm::block_index().x] = result; }
  SMALTI_INLINE void report(T result) const { static_cast<T*>(global.data[2])[sm::block_index().x] = result; }
};

template <class Executor, class Call, class T, int N, class Scope, class... Held>
constexpr entry block_entry() {
  using kernel = block_kernel<Call, T, N, Scope, Held...>;
  const auto run = [](const bench::device_batch& all, int threads) {
    return launch(Executor{}, sm::launch_config{all.count, threads, kernel::shared_bytes},
                  kernel{batch_operands<T, N>{all}.first(), all.info});
  };
  return {run, kernel::max_threads};
}

/// With no rows, the call takes its built-in plan.
template <class Executor, int Rows, int Cols = 0, int Threads = 0,
          sm::detail::staging Staged = sm::detail::staging::none, int MinBlocks = 0,
          sm::detail::relaying Relays = sm::detail::relaying::none>
struct pinned : Executor {
  static constexpr sm::detail::batch_plan pinned_plan{Rows, Cols, Threads, Staged, MinBlocks, Relays};
};

template <class Executor, class Call, class T, int N>
constexpr entry host_entry() {
  const auto run = [](const bench::device_batch& all, int /*threads*/) {
    const batch_operands<T, N> x{all};
    if constexpr (Call::gives == answer::none) {
      return Call::on_host(Executor{}, x);
    } else if constexpr (Call::gives == answer::info) {
      return Call::on_host(Executor{}, x, all.info);
    } else {
      return Call::on_host(Executor{}, x, all.get<T>(bench::c));
    }
  };
  return {run, 0};
}

}  // namespace tune
