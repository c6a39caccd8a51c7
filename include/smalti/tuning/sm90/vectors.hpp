// Plans for the batched vector and entrywise calls, by the number of entries in an item.
#pragma once

#include <smalti/tuning/sm90.hpp>

namespace smalti::detail::sm90 {

// clang-format off
inline constexpr measured<batch_plan> fold_f32[] = {
    {8, {1, 1, 256, direct}},
    {32, {4, 1, 256, direct}},
    {128, {8, 1, 256, direct}},
    {2048, {32, 1, 128, direct}},
    {4096, {32, 8, 256, direct}},
};

inline constexpr measured<batch_plan> fold_f64[] = {
    {4, {1, 1, 256, direct}},
    {32, {4, 1, 256, direct}},
    {64, {8, 1, 256, direct}},
    {1024, {32, 1, 128, direct}},
    {4096, {32, 8, 256, direct}},
};

inline constexpr measured<batch_plan> map_f32[] = {
    {16, {1, 1, 128, staged}},
    {37, {4, 1, 128, staged}},
    {128, {8, 1, 128, direct}},
    {1024, {32, 1, 128, direct}},
    {4096, {32, 8, 256, direct}},
};

inline constexpr measured<batch_plan> map_f64[] = {
    {8, {1, 1, 128, staged}},
    {37, {4, 1, 128, staged}},
    {64, {8, 1, 128, direct}},
    {512, {32, 1, 128, direct}},
    {4096, {32, 8, 256, direct}},
};
// clang-format on

}  // namespace smalti::detail::sm90
