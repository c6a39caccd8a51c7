// Plans for QR with column pivoting, chosen by measurement on sm_90. It needs more registers than plain QR, so ptxas's
// own limit is lifted.
#pragma once

#include <smalti/tuning/sm90.hpp>

namespace smalti::detail::sm90 {

// clang-format off
inline constexpr measured<batch_plan> pivoted_qr_f32[] = {
    {6, {1, 1, 64, staged, 1}},
    {12, {2, 1, 64, staged, 1}},
    {18, {2, 2, 64, staged, 1}},
    {24, {4, 2, 64, staged, 1}},
    {37, {4, 4, 64, staged, 1}},
    {48, {4, 4, 32, staged, 1}},
    {64, {8, 4, 64, direct, 1}},
    {96, {8, 8, 64, direct, 1}},
    {128, {16, 8, 128, direct, 1}},
};

inline constexpr measured<batch_plan> pivoted_qr_f64[] = {
    {4, {1, 1, 64, staged, 1}},
    {8, {2, 1, 64, staged, 1}},
    {12, {2, 1, 32, staged, 1}},
    {16, {2, 2, 32, staged, 1}},
    {24, {4, 4, 64, staged, 1}},
    {32, {4, 4, 32, staged, 1}},
    {48, {8, 4, 64, direct, 1}},
    {64, {8, 8, 64, direct, 1}},
    {96, {16, 8, 128, direct, 1}},
    {128, {16, 16, 256, direct, 1}},
};

// At orders 17 and 18 this takes all of a thread's registers. It halves the time of geqp3, and slows gelsy.
inline constexpr batch_plan crowded_pivoted_qr_f64{2, 2, 32, staged, 1};
// clang-format on

}  // namespace smalti::detail::sm90
