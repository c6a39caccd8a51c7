// Plans for the batched vector and entrywise calls, by the number of entries in an item.
#pragma once

#include <smalti/tuning/sm90.hpp>

namespace smalti::detail::sm90 {

// A reduction of two vectors is quickest when each lane loads a few elements itself. All other calls gain by staging:
// writes need whole sectors, and one vector has too few bytes to pay for the shuffles of so many lanes.
// clang-format off
inline constexpr measured<batch_plan> pair_fold_f32[] = {
    {4, {1, 1, 256, direct}},
    {8, {2, 1, 256, direct}},
    {16, {4, 1, 256, direct}},
    {32, {8, 1, 256, direct}},
    {64, {16, 1, 256, direct}},
    {256, {32, 1, 256, direct}},
    {1024, {32, 4, 128, direct}},
    {4096, {32, 8, 256, direct}},
};

inline constexpr measured<batch_plan> pair_fold_f64[] = {
    {2, {1, 1, 256, direct}},
    {4, {2, 1, 256, direct}},
    {8, {4, 1, 256, direct}},
    {16, {8, 1, 256, direct}},
    {32, {16, 1, 256, direct}},
    {128, {32, 1, 256, direct}},
    {512, {32, 4, 128, direct}},
    {2048, {32, 8, 256, direct}},
};

inline constexpr measured<batch_plan> entries_f32[] = {
    {16, {1, 1, 128, staged}},
    {32, {2, 1, 128, staged}},
    {64, {4, 1, 128, staged}},
    {128, {8, 1, 128, staged}},
    {256, {16, 1, 128, staged}},
    {512, {32, 1, 128, staged}},
    {1024, {32, 2, 64, staged}},
    {2048, {32, 4, 128, staged}},
    {4096, {32, 8, 256, staged}},
};

inline constexpr measured<batch_plan> entries_f64[] = {
    {8, {1, 1, 128, staged}},
    {16, {2, 1, 128, staged}},
    {32, {4, 1, 128, staged}},
    {64, {8, 1, 128, staged}},
    {128, {16, 1, 128, staged}},
    {256, {32, 1, 128, staged}},
    {512, {32, 2, 64, staged}},
    {1024, {32, 4, 128, staged}},
    {2048, {32, 8, 256, staged}},
};
// clang-format on

}  // namespace smalti::detail::sm90
