// What the benchmark knows about each routine, apart from how to call it. The families are in routines/.
#pragma once

#include <random>
#include <string_view>
#include <vector>

#include "bench/dense.hpp"
#include "bench/instance.hpp"

namespace bench {

/// The operands of one problem, on the host.
using problem = per_slot<dense>;

/// What the extents after the first are, when a size is a single number.
enum class other_extents { equal, one };

/// The sizes that a routine takes.
struct sizing {
  std::size_t extents;  // In a shape that is written out
  other_extents implied = other_extents::equal;
  int only = 0;  // If not 0, its one size
};

inline constexpr unsigned has_info = 1;
inline constexpr unsigned real_only = 2;

struct routine {
  std::string_view name;
  sizing sizes;
  unsigned traits;
  per_slot<operand> (*operands)(int m, int n, int k);
  /// Turns inputs that are uniform in [-1, 1] into ones that the routine can take.
  void (*prepare)(problem& inputs, std::mt19937& random);
  /// The relative backward error.
  real (*error)(const problem& before, const problem& after);

  bool is(unsigned trait) const { return (traits & trait) != 0; }
};

const std::vector<routine>& routines();

/// What BLAS and LAPACK call the routine on complex numbers, such as heev for syev.
std::string_view complex_name(const routine& op);

/// Takes either name. Throws if there is none of that name.
const routine& find_routine(std::string_view name);

}  // namespace bench
