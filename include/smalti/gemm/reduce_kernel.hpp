// Adds the partial sums of a split product, and applies the epilogue. With no splits it serves k = 0 and alpha = 0.
#pragma once

#include <smalti/arch/position.hpp>
#include <smalti/gemm/epilogue.hpp>
#include <smalti/gemm/split_k.hpp>

namespace smalti::detail::matmul {

template <class Sum, int Run>
struct one_run {
  arch::packet<Sum, Run> run;

  template <class Function>
  SMALTI_INLINE void for_each_run(Function f) {
    f(0, 0, run);
  }
};

/// Many splits mean a small C. So several threads share a run, each with a range of the splits.
template <class Epilogue>
struct reduce_kernel {
  using smalti_kernel_tag = void;
  using sum = typename Epilogue::sum;
  static constexpr int max_threads = 256;
  static constexpr int run = min<int>(4, arch::widest_access / sizeof(sum));
  static constexpr int shared_bytes = max_threads * run * sizeof(sum);
  static constexpr int loads_in_flight = 8;
  using packet = arch::packet<sum, run>;

  tile_schedule work;
  partial_sums<sum> partials;
  int splits;
  Epilogue out;
  index_t most_runs;  // Of any item
  int sharers = min(ceil_power_of_two(stretches_in(splits, loads_in_flight)), 16);
  index_t blocks_per_item = ceil_div<index_t>(most_runs, max_threads / sharers);

  static index_t runs_of(extents size) { return index_t{stretches_in(size.m, run)} * size.n; }

  long double blocks() const { return static_cast<long double>(blocks_per_item) * work.items; }

  SMALTI_INLINE void operator()() const {
    const int runs = max_threads / sharers;
    const int thread = thread_index().x;
    const auto block = static_cast<unsigned>(block_index().x);
    const int item = static_cast<int>(block / static_cast<unsigned>(blocks_per_item));
    const index_t number = (block - item * blocks_per_item) * runs + (thread & (runs - 1));
    const extents size = work.size_of(item);
    const int runs_down = max(stretches_in(size.m, run), 1);
    const index_t col = number / runs_down;
    const int row = static_cast<int>(number - col * runs_down) * run;
    const bool is_inside = row < size.m && col < size.n;

    one_run<sum, run> total{};
    if (is_inside) add_share(total.run, item * partials.item_stride + col * partials.leading + row, thread / runs);
    if (sharers > 1) add_shares(total.run, thread, runs);
    if (is_inside && thread < runs) out.store({item, row, static_cast<int>(col), size, 0, 0, 0, 0}, total);
  }

 private:
  SMALTI_INLINE void add_share(packet& total, index_t offset, int sharer) const {
    const int share = ceil_div(splits, sharers);
    const int end = min(splits, (sharer + 1) * share);
    for (int first = sharer * share; first < end; first += loads_in_flight) {
      packet parts[loads_in_flight] = {};
      SMALTI_DETAIL_UNROLL
      for (int s = 0; s < loads_in_flight; ++s) {
        if (first + s < end)
          parts[s] = arch::load_packet<run>(partials.data + (offset + (first + s) * partials.split_stride));
      }
      SMALTI_DETAIL_UNROLL
      for (const packet& part : parts) add_run(total, part);
    }
  }

  /// Leaves the totals with the first `runs` threads.
  SMALTI_INLINE void add_shares(packet& total, int thread, int runs) const {
    sum* const shares = shared_memory<sum>();
    arch::store_packet(shares + thread * run, total);
    arch::block_barrier();
    if (thread >= runs) return;
    for (int other = thread + runs; other < max_threads; other += runs) {
      add_run(total, arch::load_packet<run>(shares + other * run));
    }
  }
};

}  // namespace smalti::detail::matmul
