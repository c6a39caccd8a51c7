// Plans for the batched vector and entrywise calls, by the number of entries in an item.
#pragma once

#include <smalti/tuning/planner.hpp>
#include <smalti/tuning/staging_layout.hpp>

namespace smalti::detail {
namespace sm90 {

// A reduction of two vectors is quickest when each lane loads a few elements itself. All other calls gain by staging:
// writes need whole sectors, and one vector has too few bytes to pay for the shuffles of so many lanes. An item that
// is padded by half a sector costs a tenth more, and the entries for 12 and 18 doubles need no padding.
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
    {11, {2, 1, 128, staged}},
    {12, {4, 1, 128, staged}},
    {18, {2, 1, 128, staged}},
    {32, {4, 1, 128, staged}},
    {64, {8, 1, 128, staged}},
    {128, {16, 1, 128, staged}},
    {256, {32, 1, 128, staged}},
    {512, {32, 2, 64, staged}},
    {1024, {32, 4, 128, staged}},
    {2048, {32, 8, 256, staged}},
};
// clang-format on

/// It takes 8 lanes to read 24 floats unpadded. That pays only in a call that both reads and writes them.
inline constexpr batch_plan unpadded_24_floats{8, 1, 128, staged};

}  // namespace sm90

enum class traffic { pair_in, one_way, in_and_out };

/// No plan means that the size is not known until run time.
constexpr batch_plan plan_entries(index_t entries, int scalar_bytes, traffic moved) {
  if (entries == dynamic) return {};
  if (entries == 24 && scalar_bytes == 4 && moved == traffic::in_and_out) return sm90::unpadded_24_floats;
  const bool folds_a_pair = moved == traffic::pair_in;
  const int size = static_cast<int>(min<index_t>(entries, 1 << 20)) * (scalar_bytes > 8 ? 2 : 1);
  const auto singles = folds_a_pair ? look_up(sm90::pair_fold_f32, size) : look_up(sm90::entries_f32, size);
  const auto doubles = folds_a_pair ? look_up(sm90::pair_fold_f64, size) : look_up(sm90::entries_f64, size);
  batch_plan plan = (scalar_bytes > 4 ? doubles : singles).plan;
  if (entries > default_shared_bytes) plan.staged = staging::none;  // The layout of so large an item could overflow.
  return plan;
}

}  // namespace smalti::detail
