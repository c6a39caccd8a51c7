// The generated problems of each routine, and the verdict on their outcomes.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "support/execute.hpp"
#include "support/generator.hpp"

namespace support {

struct test_case {
  std::string label;
  family kind = family::random;
  problem operands;
  dense system;  // The matrix that is factored, or whose factors are given
  int info = 0;
};

/// Items take the families in turn, with failing ones between them. Operands marked `shared` are equal in all items.
std::vector<test_case> make_cases(const subject& tested, extents size, const setting& how,
                                  const std::array<bool, most_operands>& shared, int count, unsigned seed);

/// What is wrong with the outcome: nothing if it is right.
std::string judge(const subject& tested, const setting& how, const test_case& given, const outcome& found);

}  // namespace support
