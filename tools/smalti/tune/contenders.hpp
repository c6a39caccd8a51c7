// The ways of doing a cell's work that are worth compiling, and the launches on which each is timed.
#pragma once

#include <string>
#include <vector>

#include "tune/cells.hpp"
#include "tune/table_file.hpp"

namespace tune {

enum class role {
  plan,          // A host call
  body,          // Of sm::tuned, in a kernel with a block for each problem
  vendor,        // An nvidia::block in such a kernel
  native_block,  // A block of the vendor's size
};

struct contender {
  role plays = role::plan;
  int lanes = 0;      // Of a body. 0 is the whole block.
  batch_plan plan{};  // With no rows, the built-in one

  bool needs_vendor() const { return plays == role::vendor || plays == role::native_block; }

  /// Such as "32 lanes" or "{4, 2, 64, staged, 0, unrelayed}". No two contenders have the same.
  std::string name() const;
};

struct effort {
  bool bodies = true;
  bool vendor = false;
  bool thorough = false;  // Every neighbouring plan, however slow to compile
};

/// The built-in plan comes first. What `known` gives this size takes part, as do the plans of the sizes around it.
std::vector<contender> contenders_of(const cell& where, const table& known, effort how);

/// The contender that a host call on `count` problems runs with this table.
contender advised_contender(const cell& where, const table& known, int count);

/// The body that sm::tuned runs with this table.
contender stored_body(const cell& where, const table& known);

/// Roughly the seconds that nvcc takes for it.
double compile_seconds(const cell& where, const contender& who);

inline constexpr int few_batch = 128;
inline constexpr int deciding_batch = 8192;

struct trial {
  int count;
  int threads;  // 0 in a host call
};

inline constexpr std::size_t most_trials = 12;

/// `own_threads` is the one size of block that a vendor's kernel takes.
std::vector<trial> trials_of(const cell& where, const contender& who, int own_threads);

}  // namespace tune
