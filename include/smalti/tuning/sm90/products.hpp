// Plans for the updates of a triangle, measured on sm_90 with square operands, and for complex products.
#pragma once

#include <smalti/tuning/sm90.hpp>

namespace smalti::detail::sm90 {

// clang-format off
inline constexpr measured<batch_plan> syrk_f32[] = {
    {3, {1, 1, 64, staged}},
    {6, {2, 1, 64, staged}},
    {8, {2, 2, 64, staged}},
    {20, {4, 2, 64, staged}},
    {32, {8, 4, 64, staged}},
    {37, {8, 4, 128, staged}},
    {64, {8, 8, 64, staged}},
};

inline constexpr measured<batch_plan> syrk_f64[] = {
    {4, {2, 1, 64, staged}},
    {8, {2, 2, 64, staged}},
    {12, {4, 2, 64, staged}},
    {18, {4, 4, 64, staged}},
    {32, {8, 4, 64, staged}},
    {37, {8, 8, 64, staged}},
};

inline constexpr measured<batch_plan> syr2k_f32[] = {
    {4, {2, 1, 64, staged}},
    {8, {2, 2, 64, staged}},
    {16, {4, 2, 64, staged}},
    {20, {4, 4, 64, staged}},
    {24, {8, 4, 64, staged}},
    {32, {8, 8, 64, staged}},
    {40, {8, 4, 32, inputs}},
    {48, {8, 8, 64, staged}},
};

inline constexpr measured<batch_plan> syr2k_f64[] = {
    {4, {2, 1, 64, staged}},
    {7, {2, 2, 64, staged}},
    {8, {4, 2, 64, staged}},
    {16, {4, 4, 64, staged}},
    {24, {8, 4, 64, staged}},
    {32, {8, 8, 64, staged}},
    {37, {8, 8, 64, inputs}},
};

// Each of these holds a whole triangle in one piece.
inline constexpr int largest_triangle = 128;

inline constexpr measured<panel_plan> syrk_panel_f32[] = {
    {64, {64, 64, 16, 8, 8, 3, 0}},
    {96, {96, 96, 16, 8, 8, 3, 0}},
    {128, {128, 128, 16, 16, 8, 3, 0}},
};

inline constexpr measured<panel_plan> syr2k_panel_f32[] = {
    {64, {64, 64, 16, 8, 8, 3, 0}},
    {96, {96, 96, 8, 8, 8, 3, 0}},
    {128, {128, 128, 4, 8, 8, 4, 0}},
};

inline constexpr measured<panel_plan> triangle_panel_f64[] = {
    {48, {48, 48, 16, 1, 3, 3, 0}},
    {64, {64, 64, 16, 2, 2, 3, 0}},
    {96, {96, 96, 8, 4, 2, 3, 0}},
    {128, {128, 128, 8, 4, 2, 3, 0}},
};

// For trmm, whose pieces hold whole columns. Teams are quicker up to the first entry, which has no plan.
inline constexpr measured<panel_plan> trmm_panel_f32[] = {
    {112, {}},
    {128, {128, 128, 16, 16, 16, 3, 2}},
};

inline constexpr measured<panel_plan> trmm_panel_f64[] = {
    {51, {}},
    {64, {64, 64, 16, 2, 2, 3, 0}},
    {96, {96, 48, 16, 2, 3, 3, 0}},
    {128, {128, 64, 8, 4, 2, 4, 0}},
};

// The complex plans are chosen to fit registers and shared memory, not by measurement. Complex float takes product_f64.
inline constexpr measured<batch_plan> product_c64[] = {
    {4, {2, 2, 64, staged}},
    {8, {4, 4, 64, staged}},
    {14, {8, 4, 64, staged}},
    {24, {8, 8, 64, staged}},
    {37, {16, 8, 128, inputs}},
};

inline constexpr panel_plan panel_c32{64, 64, 16, 16, 8, 3, 0};
inline constexpr panel_plan panel_c64{64, 64, 8, 16, 16, 3, 0};
inline constexpr panel_plan small_complex_panel{32, 32, 16, 8, 16, 3, 0};
// clang-format on

}  // namespace smalti::detail::sm90
