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
  static constexpr int rows = Rows, cols = Cols, stages = Stages;
  static constexpr int cluster_rows = ClusterRows, cluster_cols = ClusterCols;
};

struct large_pair : tile<256, 128, 4, 1, 2> {
  static constexpr const char* name = "hopper_256x128_pair";
  static constexpr float teraflops = 780, piece_ns = 2000;
};

struct large : tile<256, 128, 4> {
  static constexpr const char* name = "hopper_256x128";
  static constexpr float teraflops = 740, piece_ns = 2000;
};

struct medium : tile<128, 128, 6> {
  static constexpr const char* name = "hopper_128x128";
  static constexpr float teraflops = 600, piece_ns = 1000;
};

struct narrow : tile<128, 64, 8> {
  static constexpr const char* name = "hopper_128x64";
  static constexpr float teraflops = 420, piece_ns = 800;
};

struct small : tile<64, 64, 12> {
  static constexpr const char* name = "hopper_64x64";
  static constexpr float teraflops = 300, piece_ns = 600;
};

template <class Arithmetic, class... Configurations>
using loops_of = loop_list<loop<Arithmetic, Configurations>...>;

/// wgmma takes every type but float in full precision, double and the complex ones.
template <class Arithmetic>
constexpr auto loops() {
  using left = typename Arithmetic::left;
  if constexpr (is_float16<left>) {
    return loops_of<Arithmetic, large_pair, large, medium, narrow, small>{};
  } else if constexpr (sizeof(left) == 1 || is_same<typename Arithmetic::mode, tf32>) {
    return loops_of<Arithmetic, large_pair, large, medium, small>{};
  } else {
    return loop_list<>{};
  }
}

}  // namespace smalti::detail::matmul::hopper
