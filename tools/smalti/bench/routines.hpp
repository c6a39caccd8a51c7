// What the benchmark knows about each routine, apart from how to call it.
#pragma once

#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "bench/dense.hpp"
#include "bench/instance.hpp"

namespace bench {

/// A size as it is written: {16} or {64, 32, 8}.
using shape = std::vector<int>;

/// The operands of one problem, on the host.
using problem = per_slot<dense>;

/// What the extents after the first are, when a size is a single number.
enum class other_extents { equal, one };

struct routine {
  std::string_view name;
  std::size_t extents;  // In a shape that is written out
  other_extents implied;
  bool has_info;
  per_slot<operand> (*operands)(int m, int n, int k);
  /// Turns inputs that are uniform in [-1, 1] into ones that the routine can take.
  void (*prepare)(problem& inputs, std::mt19937& random);
  /// The relative backward error.
  real (*error)(const problem& before, const problem& after);
};

const std::vector<routine>& routines();

/// Throws if there is none of that name.
const routine& find_routine(std::string_view name);

/// One row of the results.
struct job {
  const routine* op;
  scalar type;
  shape size;
  int count;

  per_slot<operand> operands() const;
  std::size_t item_bytes(slot which) const;
  /// What one problem reads and writes, counting whole matrices and the pivots.
  std::size_t floor_bytes() const;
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
