// Checks the device-wide gemm against plain loops, for any types, layouts and options:
//
//   const gemm_subject tested = gemm_of<__half, __half, float, by_rows, by_columns>();
//   gemm_case given{130, 70, 100};
//   given.splits = 3;
//   check_gemm(where(), tested, given);          // As the planner likes, or as given.tiling says
//   check_every_tiling(where(), tested, given);  // Each that can run here, or whose name starts with a prefix
//
// The gaps in A and B hold NaN, as C does if beta is 0. Every byte of C's gaps must stay as it was.
#pragma once

#include <complex>
#include <string>
#include <vector>

#include <smalti/gemm/plan.hpp>

#include "support/executor.hpp"

namespace support {

enum class items { strided, shared_b, pointers, group };

struct gemm_case {
  int m = 0, n = 0, k = 0;  // In a group these are the largest, and one item is empty.
  int count = 1;
  items batch = items::strided;
  int multiple = 1;  // Each leading dimension is rounded up to so many elements,
  int padding = 0;   // and then gets so many more.
  int offset = 0;    // Moves each pointer by so many elements, or bytes if packed.
  double alpha = 1, beta = 0;
  bool is_random = false;  // Otherwise small integers, whose product must be exact. Random integers span their range.
  const char* tiling = nullptr;
  int splits = 0;
  sm::reduction reduction = sm::reduction::automatic;
  bool supplies_workspace = false;
};

std::ostream& operator<<(std::ostream& out, const gemm_case& given);

/// How to read and write one element type.
struct element_format {
  int bits;
  bool is_integer, is_complex;
  double lowest, highest;  // Of an integer
  double epsilon;
  std::complex<double> (*load)(const void* data, sm::index_t offset);
  void (*store)(void* data, sm::index_t offset, std::complex<double> value);
};

struct gemm_operand {
  element_format format;
  bool is_row_major, is_conjugated;
};

/// One item of one operand, in the executor's memory.
struct item_place {
  void* data;
  int rows, cols;
  sm::index_t leading;
};

struct operand_place {
  std::vector<item_place> each;
  void* pointers;
  sm::index_t stride;
};

struct gemm_arguments {
  const gemm_case& given;
  std::array<operand_place, 3> operands;
  const sm::workspace* workspace;
};

struct gemm_subject {
  std::string name;
  std::array<gemm_operand, 3> operands;
  bool counts_differences;  // sm::xor_popcount
  double factor_epsilon;    // Of a rounding that the product does to its factors
  double sum_epsilon;
  sm::gemm_plan (*call)(const executor& where, const gemm_arguments& arguments, bool launches);
};

/// Returns the bytes of C.
std::vector<unsigned char> check_gemm(const executor& where, const gemm_subject& tested, const gemm_case& given);

/// Returns how many tilings ran. A tiling may repack.
int check_every_tiling(const executor& where, const gemm_subject& tested, gemm_case given,
                       const std::string& prefix = "");

/// Every tiling on whole tiles and ragged ones, aligned and not, exact and random, and with both reductions of split-K.
void sweep_gemm(const executor& where, const std::vector<gemm_subject>& subjects);

}  // namespace support
