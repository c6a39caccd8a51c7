// One row of the results: a routine at a type, a size and a batch.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "bench/routines.hpp"

namespace bench {

/// A size as it is written: {16} or {64, 32, 8}.
using shape = std::vector<int>;

struct job {
  const routine* op;
  scalar type;
  shape size;
  int count;
  bool may_shrink = false;  // Whether a slow call may be timed on fewer items

  std::string_view name() const;
  per_slot<operand> operands() const;
  std::size_t item_bytes(slot which) const;
  /// What one problem reads and writes, counting whole matrices and the pivots.
  std::size_t floor_bytes() const;
  /// Such as "posv f32 16".
  std::string problem_label() const;
  /// Such as "posv f32 16, batch 128".
  std::string label() const;
};

/// The shortest spelling of a shape: 16x16x16 is 16 for gemm, and 16x1 is 16 for gesv.
shape shortest(const routine& op, const shape& size);

/// The count at which the largest operand fills 256 MiB.
int full_batch(const routine& op, scalar type, const shape& size);

std::string_view name_of(scalar type);
std::string name_of(const shape& size);

}  // namespace bench
