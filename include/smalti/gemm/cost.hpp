// What one way of doing a product costs, in time and in workspace.
#pragma once

#include <algorithm>
#include <cmath>

#include <smalti/gemm/description.hpp>
#include <smalti/gemm/group_table.hpp>
#include <smalti/gemm/split_k.hpp>

namespace smalti::detail::matmul {

/// One way of doing a product.
struct method {
  const gemm_tiling* tiling = nullptr;  // Null if there is nothing to multiply
  int splits = 1;
  bool is_serial = false;
  bool repacks_left = false, repacks_right = false;
};

/// The tiles of whole clusters that cover one item.
inline index_t tiles_of(const gemm_tiling& tiling, extents size) {
  return index_t{stretches_in(size.m, tiling.rows * tiling.cluster_rows)} *
         stretches_in(size.n, tiling.cols * tiling.cluster_cols);
}

inline double tiles_of(const gemm_tiling& tiling, const product_description& product, int count) {
  return product.sum_over(count, [&](extents size) { return tiles_of(tiling, size); });
}

inline int cluster_size(const gemm_tiling& tiling) { return tiling.cluster_rows * tiling.cluster_cols; }

/// The rows of tiles in a band. The blocks that run together then cover a square of C, which needs the least of A and
/// B.
inline int band_of(const gemm_tiling& tiling) {
  constexpr int band_height = 2048;
  return max(band_height / (tiling.rows * tiling.cluster_rows), 1);
}

inline int resident_blocks(const gemm_tiling& tiling, const gpu_description& gpu) {
  constexpr int reserved_bytes = 1024;  // For each block, by CUDA
  return std::clamp(gpu.shared_per_multiprocessor / (tiling.shared_bytes + reserved_bytes), 1, tiling.blocks_per_sm);
}

/// The clusters (or single blocks) that run at once.
inline int resident_clusters(const gemm_tiling& tiling, const gpu_description& gpu) {
  return max(gpu.multiprocessors / cluster_size(tiling), 1) * resident_blocks(tiling, gpu);
}

/// The bytes of each part of the workspace, in their order there. Doubles hold any size that a caller can ask for.
struct workspace_parts {
  static constexpr int alignment = 128;

  double table = 0, left = 0, right = 0, partials = 0, counters = 0;

  workspace_parts(const product_description& product, const method& way, int count) {
    const auto aligned = [](double bytes) { return std::ceil(bytes / alignment) * alignment; };
    const auto copy_of = [&](const factor_description& from, int extents::*extent) {
      return product.sum_over(from.is_shared ? 1 : count, [&](extents size) {
        return repacked_shape(*way.tiling, from, product.bits, size.*extent, size.k).bytes();
      });
    };
    table = aligned(static_cast<double>(product.group.size() * sizeof(group_entry)));
    if (way.repacks_left) left = copy_of(product.left, &extents::m);
    if (way.repacks_right) right = copy_of(product.right, &extents::n);
    if (way.splits == 1) return;
    const auto rows = static_cast<double>(round_up<index_t>(product.size.m, partial_rows_multiple));
    partials = aligned(rows * product.size.n * product.sum_bytes * way.splits * count);
    if (way.is_serial) {
      counters = tiles_of(*way.tiling, product, count) * cluster_size(*way.tiling) * counters_per_tile * sizeof(int);
    }
  }

  /// With room to align the caller's pointer.
  double total() const {
    const double used = table + left + right + partials + counters;
    return used == 0 ? 0 : used + alignment;
  }
};

/// Round figures for an H100, in nanoseconds and bytes per nanosecond. They rank the methods, and promise no time.
namespace h100 {
inline constexpr double multiprocessors = 132;
inline constexpr double launch_ns = 2000;
inline constexpr double round_trip_ns = 600;
inline constexpr double memory_rate = 2800;
inline constexpr double cache_rate = 4000;
inline constexpr double multiprocessor_rate = 110;  // At which one of them loads
}  // namespace h100

/// The main kernel takes the time of its busiest multiprocessor, or that of the memory.
inline double multiply_ns(const product_description& product, const gpu_description& gpu, const method& way) {
  const gemm_tiling& tiling = *way.tiling;
  const int count = product.planned_items;
  const double tiles = tiles_of(tiling, product, count);
  const double depth = tiling.depth / tiles * product.sum_over(count, [&](extents size) {
    return static_cast<double>(tiles_of(tiling, size)) * stretches_in(stretches_in(size.k, tiling.depth), way.splits);
  });
  const double element_bytes = product.bits * tiling.expansion / 8.0;
  const double flops = (product.is_complex ? 8.0 : 2.0) * tiling.rows * tiling.cols * depth;
  const double lines = 1.0 * min(tiling.rows, product.size.m) / tiling.cluster_cols +
                       1.0 * min(tiling.cols, product.size.n) / tiling.cluster_rows;  // A cluster shares its loads.
  const double loads = lines * depth * element_bytes;
  const double piece_ns =
      max(flops * h100::multiprocessors / (1000 * tiling.teraflops), loads / h100::multiprocessor_rate);

  const int resident = resident_blocks(tiling, gpu);
  const double turns = std::ceil(tiles * way.splits * resident / resident_clusters(tiling, gpu));
  const double occupancy = min<double>(turns, resident) / tiling.blocks_per_sm;
  const double busy_ns = turns * piece_ns / (0.6 + 0.4 * occupancy) + std::ceil(turns / resident) * tiling.piece_ns;

  const double bytes = product.sum_over(count, [&](extents size) {
    return (1.0 * size.m + size.n) * size.k * element_bytes + 1.0 * size.m * size.n * product.output_bytes;
  });
  const double memory_ns = bytes / h100::memory_rate * h100::multiprocessors / gpu.multiprocessors;
  return max(busy_ns, memory_ns) + 0.1 * min(busy_ns, memory_ns);  // They never overlap perfectly.
}

inline double estimated_ns(const product_description& product, const gpu_description& gpu, const method& way) {
  const workspace_parts parts(product, way, product.planned_items);
  const auto launches = static_cast<double>(max<std::size_t>(product.group.size(), 1));
  double ns = h100::launch_ns + multiply_ns(product, gpu, way);
  for (const double bytes : {parts.left, parts.right}) {
    if (bytes > 0) ns += launches * h100::launch_ns + 2 * bytes / h100::memory_rate;
  }
  if (way.splits == 1) return ns;
  ns += h100::launch_ns + 2 * parts.partials / h100::cache_rate;  // The second kernel, or clearing the counters
  if (!way.is_serial) return ns;
  const double tile_bytes =
      1.0 * min(way.tiling->rows, product.size.m) * min(way.tiling->cols, product.size.n) * product.sum_bytes;
  return ns + way.splits * (h100::round_trip_ns + tile_bytes / h100::multiprocessor_rate);
}

}  // namespace smalti::detail::matmul
