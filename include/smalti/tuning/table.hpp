// The table of measurements that `smalti tune` writes, and the one that this build uses. docs/tuning.md has the format.
#pragma once

#include <smalti/core/target.hpp>
#include <smalti/tuning/batch_plan.hpp>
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

struct measured_plan {
  batch_plan plan;  // With no rows, the built-in plan was quickest.
  float ns;         // For each problem
};

/// An nvidia::block on each problem. All is 0 if that was not measured.
struct measured_vendor {
  int threads;
  float gain;  // The time of a native block of that size, over the vendor's
  float few_ns, full_ns;
};

/// The measurements of a routine's usual problem of one type and size.
struct table_row {
  operation op;
  int scalar_bytes, size;
  measured_body body;
  measured_plan few, full;
  measured_vendor vendor;
  float spread;  // Of the repeats of one timing, as a share of their median. The worst of those that were chosen.
};

struct tuning_table {
  table_origin origin;
  const table_row* rows;
  int count;
};

/// The row of the problem's own size. Its size is 0 if there is none.
SMALTI_INLINE constexpr table_row exact_row(tuning_table table, problem p) {
  for (int i = 0; i < table.count && is_usual(p); ++i) {
    const table_row& row = table.rows[i];
    if (row.size == p.rows && row.op == p.op && row.scalar_bytes == p.scalar_bytes) return row;
  }
  return {};
}

}  // namespace smalti::detail

// The words of a table. An array cannot be empty, so it begins with a blank row.
#define SMALTI_TUNING_BEGIN(...)                     \
  inline constexpr table_origin origin{__VA_ARGS__}; \
  inline constexpr table_row rows[] = {{},
#define SMALTI_TUNING_ROW(op, type, ...) {operation::op, sizeof(type), __VA_ARGS__},
#define SMALTI_TUNING_END() \
  }                         \
  ;

namespace smalti::detail::stored {

using namespace plan_words;

#ifdef SMALTI_TUNING_TABLE
#include SMALTI_TUNING_TABLE
static_assert(origin.sm == target,
              "smalti: SMALTI_TUNING_TABLE was measured on another architecture than "
              "SMALTI_TARGET_SM. Set that to the table's, or run `smalti tune` on this GPU.");
#else
#include <smalti/tuning/sm90.table>
#endif
static_assert(origin.format == 1, "smalti: SMALTI_TUNING_TABLE is in the format of a later release.");

}  // namespace smalti::detail::stored

#undef SMALTI_TUNING_BEGIN
#undef SMALTI_TUNING_ROW
#undef SMALTI_TUNING_END

namespace smalti::detail {

/// It has no rows if it was measured on another architecture than the target.
inline constexpr tuning_table built_table{
    stored::origin, stored::rows + 1, stored::origin.sm == target ? sizeof(stored::rows) / sizeof(table_row) - 1 : 0};

/// The build's row for a usual problem. Device code can read it, as it cannot read the table.
template <operation Op, int ScalarBytes, int Size>
inline constexpr table_row built_row = exact_row(built_table, completed({Op, Size, 0, 0, ScalarBytes, false}));

}  // namespace smalti::detail
