// Runs a subject on a batch of problems.
#pragma once

#include <array>
#include <vector>

#include "support/subject.hpp"

namespace support {

/// The matrix and vector arguments of one call, in order, as the routine sees them.
using problem = std::array<dense, most_operands>;

struct outcome {
  problem operands;  // Elements outside a stored triangle are as they were given.
  double result;     // The info, or the real part of the first number in the result. 0 if a host call reports none.
  dense results{};   // All the numbers in the result, as a column
};

/// All that can vary without compiling another kernel.
struct setting {
  number alpha = 1;  // A real scalar takes the real part.
  number beta = 0;
  sm::dims block{0};              // For block scopes. No threads means the scope's own size, or 70 for sm::block{}.
  int leading_padding = 3;        // Of a padded matrix
  int increment = -2;             // Of a padded vector
  int item_padding = 0;           // Elements between items, or past the count in an interleaved batch
  int offset = 0;                 // Elements between a 256-byte boundary and the first item
  int shared_operand = -1;        // An input that all items take from the first, by a stride of 0 or by equal pointers
  bool in_shared_memory = false;  // Where the operands fit
  int spare_items = 0;            // The last so many problems lie in the arrays, but the call is not told of them
};

/// Fails the running test if the members disagree on a result, or if anything but the stored elements of the outputs
/// changes. Everything else, unreferenced triangles included, holds NaN. Throws if the call or the launch is refused.
std::vector<outcome> execute(const executor& where, const subject& tested, const std::vector<problem>& problems,
                             const setting& how = {});

/// The same, for one problem.
outcome execute_one(const executor& where, const subject& tested, const problem& given, const setting& how = {});

}  // namespace support
