// A subject is one compiled call of one routine, with its types erased. The checks see only this description, so they
// are compiled once, and a test file compiles nothing but kernels.
#pragma once

#include <array>
#include <initializer_list>
#include <string>

#include <smalti/core/config.hpp>
#include <smalti/host/launch.hpp>

#include "support/dense.hpp"
#include "support/executor.hpp"

namespace support {

/// How an operand is passed. Triangles and values are those that the routine sees, after any transpose or conjugation.
namespace as {
enum flag : unsigned {
  packed = 0,
  row_major = 1U << 0U,
  padded = 1U << 1U,  // With a leading dimension, or for a vector an increment
  transposed = 1U << 2U,
  lower = 1U << 3U,
  upper = 1U << 4U,
  unit = 1U << 5U,
  run_time = 1U << 6U,  // With run-time extents, though the subject's are static
  tile = 1U << 7U,
  raw = 1U << 8U,  // As a bare pointer, which pivots may be
  pointers = 1U << 9U,
  interleaved = 1U << 10U,
  plain = 1U << 11U,  // To a host call, as a view and not a batch
  conjugated = 1U << 12U,
  // These follow from the routine.
  output = 1U << 13U,
  integer = 1U << 14U,
  real = 1U << 15U,       // Even if the scalar type is complex
  symmetric = 1U << 16U,  // Only the lower triangle is stored, unless it is passed as::upper
  linked = 1U << 17U,     // Valid only beside the other linked operands, as factors and their pivots are
  vector = 1U << 18U,     // Implied by a single column
};
}  // namespace as

/// A routine says what they mean. A is m x k and C is m x n in a product; A is m x m and B is m x n in a solve.
struct extents {
  int m = 1, n = 1, k = 1;
};

struct operand_spec {
  int rows = 0, cols = 0;
  unsigned flags = 0;

  constexpr bool has(unsigned any_of) const { return (flags & any_of) != 0; }
};

inline constexpr int most_operands = 5;

/// The matrix and vector arguments of a routine, in order.
struct signature {
  int count = 0;
  std::array<operand_spec, most_operands> operands{};

  constexpr signature(std::initializer_list<operand_spec> all) {
    for (const operand_spec& operand : all) operands[count++] = operand;
  }
};

/// Where one operand of a batch lies.
struct operand_data {
  void* data;  // The first item, or the array of pointers
  int rows, cols;
  sm::index_t leading;    // Or a vector's increment
  sm::index_t footprint;  // The elements that one item spans
  sm::index_t stride;     // Between items, or the pitch of an interleaved batch
  bool usual_stride;      // Whether the stride can go unsaid
  int shared_offset;      // In bytes, within an item's part of shared memory
};

struct arguments {
  operand_data operands[most_operands];  // NOLINT(modernize-avoid-c-arrays): device code cannot use std::array.
  double alpha, beta;
  int count;
  void* results;     // One for each member of each item's scope
  int shared_bytes;  // For each item, if its operands are to be moved to shared memory for the call
  double alpha_imag = 0, beta_imag = 0;
};

class generator;
class verdict;
struct outcome;
struct test_case;
struct trial;

using case_maker = void(test_case& item, generator& draw, const trial& on);
using case_judge = void(verdict& says, const trial& on, const test_case& given, const outcome& found);

enum class scalars { none, alpha, alpha_and_beta };

using argument_numbers = std::array<int, most_operands>;

/// What the checks need of a routine's description. description.hpp explains each.
struct routine_facts {
  const char* name;
  signature (*operands)(extents);
  case_maker* make;
  case_judge* judge;
  argument_numbers misfits;
  scalars takes;
  bool real_alpha, real_beta;
  bool returns_info, host_reports;
  int result_bytes;
  dense (*read_result)(const unsigned char* bytes);
};

enum class caller { kernel, host, serial };

struct subject {
  routine_facts which;
  precision type;
  extents size;  // sm::dynamic where the extent is free
  signature passed;
  caller from;
  int members;  // Of the scope: sm::dynamic for sm::block{}
  bool is_block;
  sm::status (*call)(const executor&, const sm::launch_config&, const arguments&);

  precision type_of(int operand) const { return passed.operands[operand].has(as::real) ? real_precision(type) : type; }
};

std::string name_of(const subject& tested);

}  // namespace support
