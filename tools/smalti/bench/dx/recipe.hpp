// The source of a job's cuBLASDx or cuSOLVERDx peers.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "bench/dx/mathdx.hpp"
#include "bench/dx/peers.hpp"

namespace bench::dx {

/// A kernel, and the routine that it calls. Each is linked alone, so that the routine is specialised for it.
struct recipe {
  std::string name;
  description routine;
  std::string source;
};

/// There are none if MathDx lacks the routine, or the job is complex or too large for shared memory.
std::vector<recipe> recipes_for(const job& work, const settings& wanted);

// What its two halves share.

bool is_product(const job& work);
std::vector<recipe> product_recipes(const job& work, const settings& wanted);
std::vector<recipe> solver_recipes(const job& work, const settings& wanted);

inline constexpr int nowhere = -1;
inline constexpr int info_slot = slots.size();

/// A pointer that a routine takes, and the slots that its operand is loaded from and stored to.
struct parameter {
  operand form;
  int from, to;
  long long ld = 0;  // In shared memory. It is 0 for what the routine does not take as a matrix.
  bool is_lower = false;
};

/// The operands in the job's order.
std::vector<parameter> parameters_of(const job& work);

/// As in kernels/staging.cuh.
struct team {
  std::string_view caller;
  long long lanes, groups, items;
};

/// `function` is a class of kernels/harness.cuh, which calls the routine with the parameters.
std::string kernel_source(const job& work, goal measured, const team& block, std::string_view function,
                          const std::vector<parameter>& parameters);

long long precision_of(const job& work);

/// The files of kernels/, which the build embeds.
extern const std::string_view harness_source;

}  // namespace bench::dx
