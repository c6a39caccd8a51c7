// Plans chosen by measurement on sm_90, for square problems with one right-hand side. They are legal on every GPU.
#pragma once

#include <smalti/tuning/batch_plan.hpp>

namespace smalti::detail::sm90 {

using namespace plan_words;

// Each entry is {n, {grid rows, grid columns, threads, staging, min_blocks, relays}}. Where ptxas's own register limit
// would spill, min_blocks sets another.
// clang-format off
inline constexpr measured<batch_plan> cholesky_f32[] = {
    {3, {1, 1, 64, staged}},
    {8, {2, 1, 64, staged}},
    {16, {2, 2, 64, staged}},
    {18, {4, 2, 64, staged}},
    {24, {2, 2, 32, staged}},
    {40, {4, 4, 64, staged}},
    {96, {8, 4, 64, direct, 1}},
    {128, {8, 8, 64, direct, 1}},
};

inline constexpr measured<batch_plan> cholesky_f64[] = {
    {8, {2, 1, 64, staged}},
    {12, {2, 2, 64, staged}},
    {16, {2, 2, 32, staged}},
    {18, {4, 2, 32, staged, 1}},
    {37, {4, 4, 64, direct, 1}},
    {64, {8, 4, 64, direct, 1}},
    {128, {16, 8, 128, direct, 1}},
};

inline constexpr measured<batch_plan> lu_f32[] = {
    {4, {1, 1, 64, staged}},
    {8, {2, 1, 64, staged}},
    {12, {4, 1, 64, staged, 12}},
    {16, {8, 1, 64, staged}},
    {18, {4, 1, 32, staged, 0, relayed}},
    {24, {8, 1, 64, staged, 0, relayed}},
    {32, {32, 1, 64, direct}},
    {40, {8, 2, 32, staged, 1, relayed}},
    {48, {16, 2, 64, direct, 1, relayed}},
    {64, {32, 2, 64, staged, 1, relayed}},
    {96, {32, 4, 128, direct, 1}},
    {128, {32, 4, 128, direct, 1, relayed}},
};

inline constexpr measured<batch_plan> lu_f64[] = {
    {3, {1, 1, 64, staged}},
    {4, {2, 1, 64, staged}},
    {6, {2, 1, 64, staged, 10}},
    {8, {4, 1, 64, staged, 10}},
    {12, {4, 1, 32, staged, 0, relayed}},
    {16, {8, 1, 64, staged}},
    {18, {4, 2, 32, staged, 1, relayed}},
    {24, {8, 2, 64, direct, 8}},
    {32, {16, 2, 64, direct, 8, relayed}},
    {48, {16, 2, 64, direct, 1, relayed}},
    {64, {16, 4, 64, direct, 1, relayed}},
    {96, {32, 4, 128, direct, 1, relayed}},
    {128, {32, 8, 256, direct, 1, relayed}},
};

// From 17 on.
inline constexpr measured<batch_plan> unpivoted_lu_f32[] = {
    {18, {4, 1, 32, staged, 0, relayed}},
    {24, {8, 1, 64, staged, 0, relayed}},
    {40, {8, 2, 64, staged}},
    {64, {8, 4, 32, staged, 1}},
};

inline constexpr measured<batch_plan> unpivoted_lu_f64[] = {
    {18, {8, 2, 64, staged}},
    {24, {8, 2, 64, direct, 8}},
    {32, {16, 2, 64, direct, 8, relayed}},
    {37, {8, 2, 32, staged, 1}},
    {48, {8, 4, 64, direct, 1}},
    {64, {16, 4, 64, direct, 1, relayed}},
};

inline constexpr measured<batch_plan> product_f32[] = {
    {3, {2, 1, 64, staged}},
    {4, {2, 2, 128, staged}},
    {8, {2, 2, 64, staged}},
    {14, {4, 2, 64, staged}},
    {24, {8, 4, 64, staged}},
    {32, {8, 8, 64, staged}},
    {37, {8, 4, 128, inputs}},
    {64, {16, 8, 128, inputs}},
};

inline constexpr measured<batch_plan> product_f64[] = {
    {4, {2, 1, 64, staged}},
    {6, {2, 2, 64, staged}},
    {8, {4, 2, 64, staged}},
    {14, {4, 4, 64, staged}},
    {24, {8, 4, 64, staged}},
    {32, {8, 8, 64, staged}},
    {37, {8, 8, 64, inputs}},
};

// Each entry is {n, {rows, cols, depth, down, across, stages, min_blocks}}.

inline constexpr measured<panel_plan> panel_f32[] = {
    {48, {48, 48, 16, 12, 8, 3, 0}},
    {64, {64, 64, 32, 16, 8, 2, 0}},
    {96, {96, 96, 16, 8, 16, 3, 0}},
    {128, {64, 64, 32, 16, 8, 2, 0}},
};

inline constexpr measured<panel_plan> panel_f64[] = {
    {48, {48, 48, 16, 1, 3, 3, 0}},
    {64, {64, 64, 16, 2, 2, 3, 0}},
    {96, {96, 48, 16, 2, 3, 3, 0}},
    {128, {64, 64, 16, 2, 2, 3, 0}},
};
// clang-format on

}  // namespace smalti::detail::sm90
