// The part of the tuning table that sm::tuned reads. Parsing only that keeps smalti.hpp cheap to include.
#pragma once

#include <smalti/core/target.hpp>
#include <smalti/tuning/problem.hpp>

namespace smalti::detail {

struct table_origin {
  int format, sm;
  const char *gpu, *toolkit, *commit;
  float spread;  // The median of the rows'
};

/// What sm::tuned runs.
struct measured_body {
  int lanes;   // The first so many threads of the block, or with 0 all of it
  float gain;  // The whole block's time over this body's, at the block size where that is greatest
};

namespace stored_bodies {

struct row {
  operation op;
  int scalar_bytes, size;
  measured_body body;
};

// The braces around the body do not stop its comma from parting the arguments.
#define SMALTI_TUNING_ROW(op, type, size, lanes, gain, ...) {operation::op, sizeof(type), size, lanes, gain},
#include <smalti/tuning/selected_table.inc>

static_assert(origin.format == 1, "smalti: SMALTI_TUNING_TABLE is in the format of a later release.");
#ifdef SMALTI_TUNING_TABLE
static_assert(origin.sm == target,
              "smalti: SMALTI_TUNING_TABLE was measured on another architecture than "
              "SMALTI_TARGET_SM. Set that to the table's, or run `smalti tune` on this GPU.");
#endif

}  // namespace stored_bodies

/// The one of so many rows that was measured at the problem's own size. Its size is 0 if there is none.
template <class Row>
SMALTI_INLINE constexpr Row exact_row(const Row* rows, int count, problem p) {
  if (!is_usual(p)) return {};
  for (int i = 0; i < count; ++i) {
    if (rows[i].size == p.rows && rows[i].op == p.op && rows[i].scalar_bytes == p.scalar_bytes) return rows[i];
  }
  return {};
}

/// The lanes of the build's body for a usual problem. Device code can read this, as it cannot read the table.
template <operation Op, int ScalarBytes, int Size>
inline constexpr int built_lanes = exact_row(stored_bodies::rows + 1, stored_bodies::count,
                                             completed({Op, Size, 0, 0, ScalarBytes, false}))
                                       .body.lanes;

}  // namespace smalti::detail
