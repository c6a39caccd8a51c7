// The fastest plans on an H100, for square problems with one right-hand side. They are legal on every GPU.
#pragma once

#include <smalti/tuning/batch_plan.hpp>

namespace smalti::detail::sm90 {

inline constexpr auto direct = staging::none;
inline constexpr auto inputs = staging::inputs;
inline constexpr auto staged = staging::all;

// clang-format off
inline constexpr measured<batch_plan> cholesky_f32[] = {{4, {1, 1, 64, staged}}, {12, {2, 1, 64, staged}}, {18, {2, 2, 64, staged}}, {32, {4, 4, 64, direct}}, {64, {8, 4, 64, direct}}, {128, {16, 16, 256, direct}}};
inline constexpr measured<batch_plan> cholesky_f64[] = {{4, {1, 1, 64, staged}}, {12, {2, 2, 64, staged}}, {32, {4, 4, 64, direct}}, {64, {8, 4, 64, direct}}, {128, {16, 16, 256, direct}}};
inline constexpr measured<batch_plan> lu_f32[] = {{4, {1, 1, 64, staged}}, {12, {4, 1, 64, staged}}, {24, {8, 1, 64, staged}}, {64, {16, 2, 32, direct}}, {128, {32, 8, 256, direct}}};
inline constexpr measured<batch_plan> lu_f64[] = {{4, {2, 1, 64, staged}}, {12, {4, 1, 64, staged}}, {24, {16, 1, 64, direct}}, {48, {16, 2, 32, direct}}, {128, {32, 8, 256, direct}}};
inline constexpr measured<batch_plan> product_f32[] = {{8, {2, 2, 128, staged}}, {18, {4, 4, 128, staged}}, {48, {8, 4, 32, staged}}};
inline constexpr measured<batch_plan> product_f64[] = {{8, {2, 2, 128, staged}}, {18, {4, 4, 64, staged}}, {32, {8, 4, 32, staged}}};
inline constexpr measured<panel_plan> panel_f32[] = {{64, {64, 64, 16, 8, 8, 3, 0}}, {96, {96, 96, 16, 8, 16, 3, 0}}, {128, {128, 128, 16, 16, 16, 3, 2}}};
inline constexpr measured<panel_plan> panel_f64[] = {{48, {48, 48, 16, 1, 3, 3, 0}}, {64, {64, 64, 16, 2, 2, 3, 0}}, {96, {96, 48, 16, 2, 3, 3, 0}}, {128, {64, 64, 16, 2, 2, 3, 0}}};
// clang-format on

}  // namespace smalti::detail::sm90
