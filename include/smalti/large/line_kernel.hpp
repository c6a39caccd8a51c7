// The product of a vector and a matrix that is banded, flat or small. A warp takes a few neighbouring elements of the
// result, and its lanes share out their rows or columns.
#pragma once

#include <smalti/arch/barrier.hpp>
#include <smalti/arch/warp.hpp>
#include <smalti/large/vector_product.hpp>
#include <smalti/large/warps.hpp>

namespace smalti::detail::large {

/// The elements of A that a lane has in flight.
template <class T>
inline constexpr int line_depth = sizeof(T) == 16 ? 4 : 8;

template <class T>
struct line_kernel {
  using smalti_kernel_tag = void;
  static constexpr int max_threads = 256;
  static constexpr int min_blocks = sizeof(T) == 4 ? 4 : 3;

  vector_product<T> task;
  fast_divisor group_size;    // The elements of the result that a warp takes: a power of two, up to 32
  fast_divisor column_lanes;  // The lanes that share a column: a power of two, from 32 / group_size to 32
  fast_divisor longest;       // No line has more elements.
  int part_length;
  warp_table warps;  // A layer for each part of the lines
  bool is_dense;     // Every line is whole, and its elements are evenly spaced.
  bool is_in_place;  // y is x. The launch is then one block, with no idle warp.

  SMALTI_INLINE void operator()() const {
    const auto [number, part] = warps.mine();
    if (part >= warps.layers) return;
    const interval group = stretch(task.outputs, group_size.value(), number);
    const interval steps = stretch(longest.value(), part_length, part);

    T total(0);
    if (task.of_rows.parts != 0) total += conjugated_if(task.of_rows.conjugates, sum_rows(group, steps));
    if (task.of_columns.parts != 0) total += conjugated_if(task.of_columns.conjugates, sum_columns(group, steps));
    if (is_in_place) arch::block_barrier();
    if (arch::lane() >= group.size()) return;
    const int i = group.first + arch::lane();
    if (task.of_rows.partials == nullptr) return task.finish(i, total);
    observed(task.partial(task.of_rows, part, i), access::write) = total;  // It stands for both kinds of sum.
  }

 private:
  /// Neighbouring lanes take neighbouring rows. Each starts its row at a column that is a multiple of `longest`, and
  /// goes round. So neighbours are nearly always in one column, even in a band.
  SMALTI_INLINE T sum_rows(interval group, interval steps) const {
    const seat lane = seat_of(arch::lane(), group_size);
    const int i = group.first + min(lane.near, group.size() - 1);
    const interval row = task.A.cols_of(i);
    T sum = sum_line(row, seat_of(row.first, longest).near, steps, lane.far, seat_of(arch::warp_size, group_size).far,
                     task.factors(task.of_rows), task.A.step_after(0), [&](int j) { return task.A.address(i, j); });
    return sum_over_lanes(arch::full_mask, sum, group_size.value(), arch::warp_size);
  }

  /// Neighbouring lanes take neighbouring elements of a column. The warp takes its columns in rounds.
  SMALTI_INLINE T sum_columns(interval group, interval steps) const {
    const int at_once = seat_of(arch::warp_size, column_lanes).far;
    const seat lane = seat_of(arch::lane(), column_lanes);
    T result(0);
    for (int done = 0; done < group.size(); done += at_once) {
      const int j = group.first + min(done + lane.far, group.size() - 1);
      const T* const top = task.A.address(0, j);
      T sum = sum_line(task.A.rows_of(j), 0, steps, lane.near, column_lanes.value(), task.factors(task.of_columns), 1,
                       [&](int i) { return top + i; });
      sum = sum_over_lanes(arch::full_mask, sum, 1, column_lanes.value());
      const T offered = arch::shuffle(arch::full_mask, sum, (arch::lane() - done) * column_lanes.value());
      if (arch::lane() >= done) result = offered;  // Later rounds mend the lanes past this one's.
    }
    return result;
  }

  /// The lane in `slot` takes one of every `slots` steps. Step s is at element s - turn of the line, modulo `longest`.
  /// The elements of a dense line lie `spacing` apart.
  template <class Address>
  SMALTI_INLINE T sum_line(interval line, int turn, interval steps, int slot, int slots, strided<const T> x,
                           index_t spacing, Address address_of) const {
    constexpr int depth = line_depth<T>;
    T sum(0);
    T a[depth] = {};
    T factor[depth] = {};
    int left = steps.size() - slot;
    const auto end_round = [&]() SMALTI_INLINE_LAMBDA {
      repeat<depth>([&](int d) { sum += a[d] * factor[d]; });
      left -= depth * slots;
    };
    if (is_dense && left > 0) {  // Whole rounds skip the tests below, which in float take longer than the loads.
      const T* element = address_of(steps.end - left);
      strided<const T> ahead{x.address(steps.end - left), x.step, x.is_conjugated};
      SMALTI_DETAIL_NO_UNROLL
      while (left > (depth - 1) * slots) {
        repeat<depth>([&](int d) SMALTI_INLINE_LAMBDA {
          a[d] = observed(element, access::read);
          factor[d] = ahead.load(0);
          element += slots * spacing;
          ahead.data += slots * x.step;
        });
        end_round();
      }
    }
    SMALTI_DETAIL_NO_UNROLL
    while (left > 0) {
      repeat<depth>([&](int d) SMALTI_INLINE_LAMBDA {
        const unsigned step = steps.end - left + static_cast<unsigned>(d * slots);  // Unsigned, as it may pass the end
        const unsigned offset = min(step - turn, step - turn + longest.value());    // The one that has not wrapped
        const bool exists = d * slots < left && offset < static_cast<unsigned>(line.size());
        const auto k = static_cast<int>(line.first + offset);
        a[d] = arch::load_if(exists, address_of(k));
        factor[d] = x.load_if(exists, k);
      });
      end_round();
    }
    return sum;
  }
};

}  // namespace smalti::detail::large
