// The table of measurements that `smalti tune` writes, and the one that this build uses. docs/tuning.md has the format.
#pragma once

#include <smalti/tuning/batch_plan.hpp>
#include <smalti/tuning/bodies.hpp>

namespace smalti::detail {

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

/// A time must be so many times another for the difference to count.
inline constexpr float clear_gain = 1.05F;

struct tuning_table {
  table_origin origin;
  const table_row* rows;
  int count;
};

SMALTI_INLINE constexpr table_row exact_row(tuning_table table, problem p) {
  return exact_row(table.rows, table.count, p);
}

namespace stored {
using namespace plan_words;
using row = table_row;
#define SMALTI_TUNING_ROW(op, type, ...) {operation::op, sizeof(type), __VA_ARGS__},
#include <smalti/tuning/selected_table.inc>
}  // namespace stored

constexpr tuning_table built_table{stored::origin, stored::rows + 1, stored::count};

}  // namespace smalti::detail
