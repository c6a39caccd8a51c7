// A product, a GPU and a caller's wishes, as the planner sees them: plain numbers, with no types or pointers to data.
#pragma once

#include <optional>
#include <vector>

#include <smalti/gemm/options.hpp>
#include <smalti/gemm/schedule.hpp>

namespace smalti::detail::matmul {

struct factor_description {
  bool is_k_major = true;
  bool has_unit_stride = true;
  int alignment = 16;         // As in gemm_tiling. It is 0 if a packed line may start within a byte.
  bool is_scattered = false;  // As in gemm_tiling
  bool is_shared = false;     // By all items
};

/// C is column-major here. If the caller's is not, `left` is the transpose of B, and `right` that of A.
struct product_description {
  extents size;  // In a group, the largest of each. k is 0 if alpha is.
  int items = 1;
  int planned_items = 1;  // The count that decides, which differs if the caller pinned a regime
  std::vector<extents> group;
  int bits = 32;  // Of an element of A or B
  int sum_bytes = 4;
  int output_bytes = 4;
  bool is_complex = false;
  bool is_transposed = false;
  factor_description left, right;

  bool is_empty() const { return items == 0 || size.m == 0 || size.n == 0; }

  /// The sum of f(extents) over a group, or over `count` items of a batch.
  template <class Function>
  double sum_over(int count, Function f) const {
    if (group.empty()) return static_cast<double>(count) * static_cast<double>(f(size));
    double total = 0;
    for (const extents& item : group) total += static_cast<double>(f(item));
    return total;
  }

  /// The largest f(extents) of any item.
  template <class Function>
  index_t most_of(Function f) const {
    index_t most = group.empty() ? f(size) : 0;
    for (const extents& item : group) most = max<index_t>(most, f(item));
    return most;
  }
};

/// The defaults are those of an H100.
struct gpu_description {
  int number = 0;  // Among the GPUs of the machine
  int sm = 90;
  int multiprocessors = 132;
  int shared_per_block = 227 * 1024;
  int shared_per_multiprocessor = 228 * 1024;
};

struct wishes {
  smalti::tiling tiling;
  split_k split;
  std::optional<smalti::workspace> workspace;
};

/// The shape of a factor's repacked copy.
struct repacked_shape {
  bool is_k_major;
  int length, line_count;
  index_t line_bytes;

  repacked_shape(const gemm_tiling& tiling, const factor_description& from, int bits, int extent, int k)
      : is_k_major(from.is_k_major || !tiling.reads_mn_major || bits < 8),
        length(is_k_major ? k : extent),
        line_count(is_k_major ? extent : k) {
    // Whole cache lines are the fastest to load, but would waste too much on a short line.
    const index_t bytes = ceil_div<index_t>(index_t{length} * bits, 8);
    line_bytes = round_up<index_t>(bytes, bytes > 512 ? 128 : 16) * tiling.expansion;
  }

  index_t bytes() const { return round_up<index_t>(line_bytes * line_count, 128); }
};

}  // namespace smalti::detail::matmul
