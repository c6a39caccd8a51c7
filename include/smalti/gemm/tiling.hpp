// What a main loop tells the planner about itself.
#pragma once

#include <smalti/core/formats.hpp>

namespace smalti {

/// One configuration of one main loop. Rows and columns are those of C, seen as column-major.
struct gemm_tiling {
  const char* name = "";
  int rows = 0, cols = 0, depth = 0;  // A block's tile, and the elements of k in one stage
  int threads = 0;
  int stages = 0;
  int shared_bytes = 0;
  int cluster_rows = 1, cluster_cols = 1;  // In blocks
  int least_sm = 75;

  // The rest is for the planner, and may change in any release.
  int blocks_per_sm = 1;
  bool is_persistent = true;  // Otherwise each piece gets a block of its own.

  // What it asks of A and B. The planner repacks an operand that falls short, or takes another tiling.
  int alignment = 16;           // Of the address, the leading dimension and the batch stride, in bytes
  bool reads_mn_major = true;   // Otherwise k must have the unit stride.
  bool reads_scattered = true;  // Pointer arrays, groups, and strides that are negative or past 2^40 bytes
  int expansion = 1;            // Above 1, it reads only repacked operands, recoded into so many times the bytes.

  // Measured on an H100. Only their ratios matter elsewhere.
  float teraflops = 1;    // On a large product. A complex multiply-add counts as 8, and all others as 2.
  float piece_ns = 1500;  // What a piece costs besides its multiply-adds: filling the stages, and the epilogue
};

namespace detail::matmul {

template <class Left, class Right, class Mode = full_precision>
struct arithmetic {
  using left = Left;
  using right = Right;
  using mode = Mode;
  using sum = sum_type<Left, Mode>;
};

/// The main loops for one arithmetic. Each has a `static constexpr gemm_tiling tiling`.
template <class... Loops>
struct loop_list {};

template <class... First, class... Second>
constexpr loop_list<First..., Second...> operator+(loop_list<First...> /*first*/, loop_list<Second...> /*second*/) {
  return {};
}

}  // namespace detail::matmul
}  // namespace smalti
