// Numbers the pieces of a product, so that blocks which run together share rows of A and columns of B in the L2 cache.
#pragma once

#include <smalti/gemm/tiling.hpp>

namespace smalti::detail::matmul {

/// Divides numbers below 2^31 by a multiplication and a shift.
class fast_divisor {
 public:
  constexpr fast_divisor(int value = 1) : value_(value) {
    while ((index_t{1} << (shift_ - 31)) < value) ++shift_;
    multiplier_ = static_cast<unsigned>(((1ULL << shift_) + value - 1) / value);
  }

  SMALTI_INLINE constexpr int value() const { return value_; }

  /// Returns the quotient, and leaves the remainder in `number`.
  SMALTI_INLINE constexpr int take_from(int& number) const {
    const int quotient = static_cast<int>(1ULL * static_cast<unsigned>(number) * multiplier_ >> shift_);
    number -= quotient * value_;
    return quotient;
  }

 private:
  int value_;
  int shift_ = 31;
  unsigned multiplier_ = 0;
};

struct extents {
  int m = 0, n = 0, k = 0;
};

/// One block's work: a range of k for one tile of one item.
struct piece {
  int item;
  int row, col;         // Where the tile starts. In a cluster it may lie wholly outside C.
  extents size;         // Of the whole item
  int first_k, last_k;  // [first_k, last_k). Both are multiples of the tiling's depth, unless they are size.k.
  int split;
  int tile;  // Its number among the tiles of all items
};

/// An item of a group, whose sizes differ.
struct group_item {
  extents size;
  int first_tile;
};

/// A block (or cluster) takes the pieces number, number + blocks, and so on, while they are below `pieces`. The range
/// of k is never empty, except in a group.
struct tile_schedule {
  extents size;  // In a group, the largest of each
  int items = 0;
  int pieces = 0;
  int tile_rows = 0, tile_cols = 0, depth = 0;
  int cluster_rows = 1, cluster_cols = 1;
  int split_depth = 0;  // The k of one piece
  fast_divisor splits;
  const group_item* group = nullptr;

  // These count the tiles of whole clusters. A band is a few rows of tiles, which are walked column by column.
  fast_divisor tiles, band_tiles, band_rows, last_band_rows;
  int tiles_across = 0, full_bands = 0;

  tile_schedule() = default;

  /// `k_splits` must leave no piece empty: see `usable_splits`.
  constexpr tile_schedule(const gemm_tiling& tiling, extents whole, int count, int k_splits, int band)
      : size(whole),
        items(count),
        tile_rows(tiling.rows),
        tile_cols(tiling.cols),
        depth(tiling.depth),
        cluster_rows(tiling.cluster_rows),
        cluster_cols(tiling.cluster_cols),
        split_depth(static_cast<int>(
            min<index_t>(index_t{stretches_in(stretches_in(whole.k, depth), k_splits)} * depth, whole.k))),
        splits(k_splits),
        tiles_across(stretches_in(whole.n, tile_cols * cluster_cols)) {
    const int down = stretches_in(whole.m, tile_rows * cluster_rows);
    band_rows = min(band, down);
    full_bands = down / band_rows.value();
    last_band_rows = max(down % band_rows.value(), 1);
    band_tiles = band_rows.value() * tiles_across;
    tiles = down * tiles_across;
    pieces = tiles.value() * k_splits * count;
  }

  /// The most splits, up to `wanted`, that leave none empty.
  static constexpr int usable_splits(int k, int depth, int wanted) {
    const int steps = max(stretches_in(k, depth), 1);
    return stretches_in(steps, stretches_in(steps, wanted));
  }

  SMALTI_INLINE piece operator[](int number) const { return group == nullptr ? in_batch(number) : in_group(number); }

  /// For a loop that never gets a group. The block sits at (down, across) in its cluster.
  SMALTI_INLINE piece in_batch(int number, int down = 0, int across = 0) const {
    int split = tiles.take_from(number);
    const int item = splits.take_from(split);
    const int tile = ((item * tiles.value() + number) * cluster_cols + across) * cluster_rows + down;
    const int band = band_tiles.take_from(number);
    const int step = band < full_bands ? band_rows.take_from(number) : last_band_rows.take_from(number);
    const int column = band % 2 == 0 ? step : tiles_across - 1 - step;  // A band starts where the last one ended.
    const int row = (band * band_rows.value() + number) * cluster_rows + down;
    const int first_k = split * split_depth;
    return {item,
            row * tile_rows,
            (column * cluster_cols + across) * tile_cols,
            size,
            first_k,
            first_k + min(split_depth, size.k - first_k),
            split,
            tile};
  }

  SMALTI_INLINE extents size_of(int item) const { return group == nullptr ? size : group[item].size; }

 private:
  SMALTI_INLINE piece in_group(int number) const {
    const int tile = splits.take_from(number);
    int item = 0;  // The last one that starts at or before the tile
    for (int end = items; end - item > 1;) {
      const int middle = item + (end - item) / 2;
      (group[middle].first_tile <= tile ? item : end) = middle;
    }
    const group_item found = group[item];
    const int down = stretches_in(found.size.m, tile_rows);
    const int within = tile - found.first_tile;
    const index_t share = index_t{stretches_in(stretches_in(found.size.k, depth), splits.value())} * depth;
    const auto start_of = [&](int split) { return static_cast<int>(min<index_t>(split * share, found.size.k)); };
    return {item,
            within % down * tile_rows,
            within / down * tile_cols,
            found.size,
            start_of(number),
            start_of(number + 1),
            number,
            tile};
  }
};

}  // namespace smalti::detail::matmul
