// The Hopper tilings, and their measured speeds.
#pragma once

#include <smalti/gemm/hopper/shape.hpp>

namespace smalti::detail::matmul::hopper {

/// Configuration has a name, a tile, a cluster, stages and two measurements. Those that differ only in their cluster
/// share a kernel.
template <class Arithmetic, class Configuration>
struct loop {
  using shape_type = shape<Arithmetic, Configuration::rows, Configuration::cols, Configuration::stages>;

  static constexpr gemm_tiling tiling = [] {
    gemm_tiling result;
    result.name = Configuration::name;
    result.rows = shape_type::rows;
    result.cols = shape_type::cols;
    result.depth = shape_type::depth;
    result.threads = shape_type::threads;
    result.stages = shape_type::stages;
    result.shared_bytes = shape_type::shared_bytes;
    result.cluster_rows = Configuration::cluster_rows;
    result.cluster_cols = Configuration::cluster_cols;
    result.least_sm = 90;
    result.alignment = arch::tensor_alignment;
    result.reads_mn_major = shape_type::reads_mn_major;
    result.reads_scattered = false;
    result.expansion = shape_type::expansion;
    // A stage takes about as long whatever its type, and the rates are for bfloat16, of which it holds 64 a line.
    result.teraflops = Configuration::teraflops * shape_type::depth / 64;
    result.piece_ns = Configuration::piece_ns;
    return result;
  }();
};

template <int Rows, int Cols, int Stages, int ClusterRows = 1, int ClusterCols = 1>
struct tile {
  static_assert((ClusterCols == 1 || Rows % 128 == 0) && (ClusterRows == 1 || Cols % 128 == 0),
                "Half a tile is whole slabs.");
  static constexpr int rows = Rows, cols = Cols, stages = Stages;
  static constexpr int cluster_rows = ClusterRows, cluster_cols = ClusterCols;
};

struct large_pair : tile<256, 128, 4, 1, 2> {
  static constexpr const char* name = "hopper_256x128_pair";
  static constexpr float teraflops = 820, piece_ns = 1200;
};

struct large : tile<256, 128, 4> {
  static constexpr const char* name = "hopper_256x128";
  static constexpr float teraflops = 790, piece_ns = 1200;
};

/// For sizes whose last wave of large tiles would leave many multiprocessors idle.
struct three_quarters_pair : tile<192, 128, 4, 2, 1> {
  static constexpr const char* name = "hopper_192x128_pair";
  static constexpr float teraflops = 790, piece_ns = 1000;
};

struct medium_pair : tile<128, 128, 6, 2, 1> {
  static constexpr const char* name = "hopper_128x128_pair";
  static constexpr float teraflops = 730, piece_ns = 800;
};

struct medium : tile<128, 128, 6> {
  static constexpr const char* name = "hopper_128x128";
  static constexpr float teraflops = 690, piece_ns = 800;
};

struct narrow : tile<128, 64, 8> {
  static constexpr const char* name = "hopper_128x64";
  static constexpr float teraflops = 510, piece_ns = 350;
};

struct small : tile<64, 64, 12> {
  static constexpr const char* name = "hopper_64x64";
  static constexpr float teraflops = 330, piece_ns = 200;
};

template <class Arithmetic, class... Configurations>
using loops_of = loop_list<loop<Arithmetic, Configurations>...>;

/// wgmma takes every type but float in full precision, double and the complex ones.
template <class Arithmetic>
constexpr auto loops() {
  using left = typename Arithmetic::left;
  if constexpr (is_float16<left> && is_same<typename Arithmetic::sum, float>) {
    return loops_of<Arithmetic, large_pair, large, three_quarters_pair, medium_pair, medium, narrow, small>{};
  } else if constexpr (sizeof(left) <= 2 || is_same<typename Arithmetic::mode, tf32>) {
    return loops_of<Arithmetic, large_pair, large, medium, small>{};
  } else {
    return loop_list<>{};
  }
}

}  // namespace smalti::detail::matmul::hopper
