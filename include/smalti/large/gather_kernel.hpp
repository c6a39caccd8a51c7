// Finishes a product of a matrix and a vector: it adds the parts of each sum, in a fixed order.
#pragma once

#include <smalti/arch/barrier.hpp>
#include <smalti/arch/warp.hpp>
#include <smalti/core/repeat.hpp>
#include <smalti/large/vector_product.hpp>
#include <smalti/large/warps.hpp>

namespace smalti::detail::large {

template <class T>
struct gather_kernel {
  using smalti_kernel_tag = void;
  static constexpr int max_threads = 512;
  static constexpr int shared_bytes = max_threads * sizeof(T);
  static constexpr int depth = sizeof(T) == 16 ? 8 : 16;  // The parts that a thread has in flight

  vector_product<T> task;
  fast_divisor group_size;  // The elements of the result that a block takes: a power of two

  SMALTI_INLINE void operator()() const {
    const int rank = thread_index().x;
    const interval group = stretch(task.outputs, group_size.value(), block_index().x);
    const int i = group.first + min(seat_of(rank, group_size).near, group.size() - 1);
    T sum = add_parts(task.of_rows, task.A.cols_of(i), i) + add_parts(task.of_columns, task.A.rows_of(i), i);
    sum = sum_over_lanes(arch::full_mask, sum, group_size.value(), arch::warp_size);
    T* const sums = shared_memory<T>();
    observed(sums + rank, access::write) = sum;
    arch::block_barrier();
    if (rank >= group.size()) return;
    const int distance = max(group_size.value(), +arch::warp_size);
    T total(0);
    for (int other = rank; other < max_threads; other += distance) total += observed(sums + other, access::read);
    task.finish(i, total);
  }

 private:
  SMALTI_INLINE T add_parts(const line_sums<T>& sums, interval line, int i) const {
    const int slots = seat_of(max_threads, group_size).far;
    const interval parts = sums.parts_of(line);
    T sum(0);
    SMALTI_DETAIL_NO_UNROLL
    for (int part = parts.first + seat_of(thread_index().x, group_size).far; part < parts.end; part += depth * slots) {
      T terms[depth] = {};
      repeat<depth>([&](int d) {
        if (part + d * slots < parts.end) terms[d] = observed(task.partial(sums, part + d * slots, i), access::read);
      });
      repeat<depth>([&](int d) { sum += terms[d]; });
    }
    return sum;
  }
};

}  // namespace smalti::detail::large
