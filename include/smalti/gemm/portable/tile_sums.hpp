// The finished sums of a tile, in shared memory. From there the epilogue is a short loop with wide stores. Unrolled
// over registers it would be most of the kernel's code, and need so many that the main loop's would be badly placed.
#pragma once

#include <smalti/arch/barrier.hpp>
#include <smalti/gemm/split_k.hpp>

namespace smalti::detail::matmul {

/// Each of Teams teams has a column-major copy of the tile.
template <class Sum, int Rows, int Cols, int Threads, int Teams>
class tile_sums {
  static constexpr int run = arch::widest_access / sizeof(Sum);
  static constexpr int threads_down = Rows / run;
  static constexpr int col_step = Threads / threads_down;
  static constexpr int runs = Cols / col_step;  // Of one thread
  static constexpr int together = min(runs, 4);
  static_assert(Rows % 32 == 0 && Threads % threads_down == 0 && Cols % (col_step * together) == 0);

 public:
  static constexpr int bytes = Teams * Rows * Cols * sizeof(Sum);

  /// The whole block calls it. A warp's sums start at (i, j) of its team's copy.
  template <class Warp>
  SMALTI_INLINE tile_sums(const Warp& warp, int team, int i, int j) {
    arch::block_barrier();  // The stages are free.
    warp.for_each_run([&](int down, int across, auto sums)
                          SMALTI_INLINE_LAMBDA { arch::store_packet(at(i + down, j + across + team * Cols), sums); });
    arch::block_barrier();
    if constexpr (Teams > 1) {
      for_each_run([](int row, int col, auto& total) SMALTI_INLINE_LAMBDA {
        repeat<Teams - 1>(
            [&](int other) { add_run(total, arch::load_packet<run>(at(row, col + (other + 1) * Cols))); });
      });
    }
  }

  /// A few runs go together, so that their accesses to global memory overlap.
  template <class Function>
  SMALTI_INLINE void for_each_run(Function f) const {
    const auto rank = static_cast<unsigned>(thread_index().x) % Threads;
    const int i = rank % threads_down * run;
    SMALTI_DETAIL_NO_UNROLL
    for (int first = 0; first < Cols; first += together * col_step) {
      const int j = first + static_cast<int>(rank / threads_down);
      arch::packet<Sum, run> sums[together];
      repeat<together>([&](int n) { sums[n] = arch::load_packet<run>(at(i, j + n * col_step)); });
      repeat<together>([&](int n) SMALTI_INLINE_LAMBDA { f(i, j + n * col_step, sums[n]); });
      repeat<together>([&](int n) { arch::store_packet(at(i, j + n * col_step), sums[n]); });
    }
  }

 private:
  /// A warp writes 8 rows of several columns at once, and the XOR puts those in different banks.
  SMALTI_INLINE static Sum* at(unsigned i, unsigned j) { return shared_memory<Sum>() + ((i ^ j % 4 * 8) + j * Rows); }
};

}  // namespace smalti::detail::matmul
