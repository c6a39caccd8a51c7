// Generated problems, and the verdict on their outcomes.
#pragma once

#include <limits>
#include <string>
#include <vector>

#include "support/execute.hpp"
#include "support/generator.hpp"

namespace support {

/// A batch of this many items holds every family of input, and between them every kind that must fail.
inline constexpr int full_batch = 13;

/// An expected info that leaves the matter to the judge.
inline constexpr int any_info = std::numeric_limits<int>::min();

/// What the items of a batch have in common.
struct trial {
  const subject& tested;
  precision type;
  extents size;
  setting how;

  bool has(int operand, unsigned any_of) const { return tested.passed.operands[operand].has(any_of); }
};

struct test_case {
  // What a routine's `make` is asked for
  int turn = 0;  // From 0 to full_batch - 1
  family kind = family::random;
  bool may_fail = false;  // Whether to spoil the problem, if the routine can fail

  // What it gives
  problem
      operands;  // They are then rounded. One that is left empty is filled with NaN, or with -7 if it holds integers.
  dense system;  // For the judge: the matrix that is factored, or whose factors are given. It goes with operand 0.
  int info = 0;
  std::string label;
};

/// Collects what is wrong with an outcome.
class verdict {
 public:
  void require(bool holds, const std::string& fault);
  void require_small(const char* what, double residual);
  const std::string& faults() const { return faults_; }

 private:
  std::string faults_;
};

/// Items take the families in turn, with failing ones between them. Shared operands are equal in all items.
std::vector<test_case> make_cases(const trial& on, int count, unsigned seed);

/// What is wrong with the outcome: nothing if it is right.
std::string faults_of(const trial& on, const test_case& given, const outcome& found);

}  // namespace support
