// Plans for QR, eigenvalues and singular values, chosen by measurement on sm_90 for square problems.
#pragma once

#include <smalti/tuning/sm90.hpp>

namespace smalti::detail::sm90 {

// clang-format off
inline constexpr measured<batch_plan> qr_f32[] = {
    {4, {1, 1, 64, staged}},
    {8, {2, 1, 64, staged}},
    {16, {2, 2, 64, staged}},
    {24, {2, 2, 32, staged}},
    {37, {4, 4, 64, staged}},
    {48, {4, 4, 32, staged, 1}},
    {64, {8, 4, 64, direct, 1}},
    {96, {8, 8, 64, direct, 1}},
    {128, {16, 8, 128, direct, 1}},
};

inline constexpr measured<batch_plan> qr_f64[] = {
    {4, {1, 1, 64, staged}},
    {8, {2, 1, 64, staged}},
    {16, {4, 1, 32, staged}},
    {18, {4, 2, 64, staged}},
    {24, {4, 2, 64, direct, 1}},
    {32, {4, 4, 32, staged, 1}},
    {37, {8, 4, 64, staged, 6}},
    {48, {8, 4, 64, direct, 1}},
    {64, {8, 8, 64, direct, 1}},
    {128, {16, 16, 256, direct, 1}},
};

// gels reads the factors again, so staging pays up to a larger size.

inline constexpr measured<batch_plan> least_squares_f32[] = {
    {4, {1, 1, 64, staged}},
    {8, {2, 1, 64, staged}},
    {16, {2, 2, 64, staged}},
    {24, {2, 2, 32, staged}},
    {32, {4, 2, 32, staged, 1}},
    {48, {4, 4, 32, staged, 1}},
    {64, {8, 4, 64, direct, 1}},
    {96, {8, 8, 64, direct, 1}},
    {128, {16, 8, 128, direct, 1}},
};

inline constexpr measured<batch_plan> least_squares_f64[] = {
    {4, {1, 1, 64, staged}},
    {8, {2, 1, 64, staged}},
    {16, {4, 1, 32, staged}},
    {24, {4, 2, 32, staged, 1}},
    {32, {4, 4, 32, staged, 1}},
    {48, {8, 4, 32, staged, 1}},
    {64, {8, 8, 64, staged, 1}},
    {128, {16, 16, 256, direct, 1}},
};

// Each phase of these arranges the members in its own way, so only their number matters. The warps of a large block
// tend to be in the same phase, and so share the instruction cache.

inline constexpr measured<batch_plan> eigen_f32[] = {
    {12, {1, 1, 32, staged}},
    {14, {2, 1, 32, staged, 1}},
    {18, {2, 2, 64, staged}},
    {24, {2, 2, 256, direct}},
    {32, {4, 2, 256, direct}},
    {37, {4, 2, 128, direct, 1}},
    {48, {4, 4, 256, direct}},
    {64, {8, 4, 128, direct, 3}},
    {96, {16, 8, 128, direct, 3}},
    {128, {16, 8, 128, direct, 1}},
};

inline constexpr measured<batch_plan> eigen_f64[] = {
    {8, {1, 1, 32, staged}},
    {12, {2, 1, 128, direct}},
    {16, {2, 2, 128, direct}},
    {18, {2, 2, 64, staged, 1}},
    {24, {4, 2, 256, direct}},
    {32, {4, 4, 256, direct}},
    {37, {8, 4, 256, direct}},
    {48, {8, 4, 128, direct, 1}},
    {64, {8, 8, 64, direct, 1}},
};

// A row of 128 doubles is all of a thread's registers. Even so, its spills cost a third of what working in memory does.
inline constexpr batch_plan spilling_eigen_f64{16, 8, 128, direct, 1};

inline constexpr measured<batch_plan> svd_f32[] = {
    {6, {1, 1, 32, staged}},
    {7, {1, 1, 64, staged, 1}},
    {8, {2, 1, 64, staged}},
    {12, {2, 2, 256, direct}},
    {16, {4, 2, 64, staged}},
    {18, {2, 2, 256, direct}},
    {24, {4, 2, 256, direct}},
    {32, {4, 4, 64, direct, 8}},
    {37, {4, 4, 256, direct}},
    {64, {8, 4, 256, direct, 1}},
    {128, {16, 8, 128, direct, 1}},
};

inline constexpr measured<batch_plan> svd_f64[] = {
    {6, {1, 1, 32, staged}},
    {8, {2, 2, 64, staged}},
    {16, {4, 2, 64, staged}},
    {18, {4, 2, 256, direct}},
    {24, {4, 2, 256, direct, 1}},
    {32, {4, 4, 256, direct}},
    {37, {8, 4, 256, direct}},
    {64, {8, 8, 64, direct, 1}},
};
// clang-format on

}  // namespace smalti::detail::sm90
