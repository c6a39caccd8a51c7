// What the tests of the vector and entrywise routines share. Their inputs have so few bits that most results are exact.
#pragma once

#include <smalti/host/entrywise.hpp>
#include <smalti/host/reductions.hpp>
#include <smalti/host/vectors.hpp>

#include "support/covers.hpp"
#include "support/from_host.hpp"

namespace support {

/// Multiples of 1 / steps, from -1 to 1. With few steps, ties abound.
inline dense short_numbers(generator& draw, int rows, int cols, int steps = 512) {
  const auto part = [&] { return (draw.below(2 * steps + 1) - steps) / static_cast<double>(steps); };
  return tabulated(rows, cols, [&](int /*i*/, int /*j*/) { return number{part(), part()}; });
}

inline void make_short_numbers(test_case& item, generator& draw, const trial& on) {
  const signature shapes = on.tested.which.operands(on.size);
  for (int i = 0; i < shapes.count; ++i) {
    item.operands[i] = short_numbers(draw, shapes.operands[i].rows, shapes.operands[i].cols);
  }
}

/// Requires that the stored entries of an operand equal entry(i, j).
template <class Entry>
void require_entries(verdict& says, const trial& on, const outcome& found, int operand, Entry entry) {
  const dense& A = found.operands[operand];
  const int gap = on.has(operand, as::unit) ? 1 : 0;
  const dense wanted = tabulated(A.rows, A.cols, [&](int i, int j) {
    const bool is_left_out = (on.has(operand, as::lower) && i < j + gap) || (on.has(operand, as::upper) && j < i + gap);
    return is_left_out ? A.at(i, j) : number(entry(i, j));
  });
  says.require(A == wanted, "Operand " + std::to_string(operand) + " is wrong.");
}

/// A routine that overwrites m x n operands, exactly. Routine::entry gives the new values from the old.
template <class Routine, int Operands, bool WritesFirst = Operands == 1>
struct exact_map : cannot_fail {
  static constexpr signature operands(extents e) {
    const operand_spec first{e.m, e.n, WritesFirst ? as::output : as::packed};
    return Operands == 1 ? signature{first} : signature{first, {e.m, e.n, as::output}};
  }
  static constexpr auto make = make_short_numbers;
  static void judge(verdict& says, const trial& on, const test_case& given, const outcome& found) {
    for (int operand = WritesFirst ? 0 : 1; operand < Operands; ++operand) {
      require_entries(says, on, found, operand, [&](int i, int j) {
        return Routine::entry({operand, i, j, given.operands[0], given.operands[Operands - 1], on.how});
      });
    }
  }
};

/// One entry of an exact_map: x is the first operand and y the last, as they were given.
struct old_entries {
  int operand, i, j;
  const dense &first, &last;
  const setting& how;

  number x() const { return first.at(i, j); }
  number y() const { return last.at(i, j); }
};

/// The walk over entries is tested at every scope through a few routines. The others each take a block of any size with
/// run-time extents, a static size or tiles at one more Scope, and a batch. The wide suite gives them every scope.
template <class Routine, class T, class Scope, class Size, unsigned... Flags>
void check_routine(const executor& where) {
  using free = std::conditional_t<Size::value.n == 1, any_length, any_size>;
  std::vector<subject> run_time{in_kernel<Routine, T, sm::block<>, free, as::padded>()};
  check_block_shapes(where, run_time, {37, 3});
  if constexpr (wide) {
    run_time = run_time + std::vector<subject>{in_kernel<Routine, T, sm::thread, free>(),
                                               in_kernel<Routine, T, sm::lanes<4>, free>(),
                                               in_kernel<Routine, T, sm::warp, free>()};
  }
  check(where, run_time, {{0, 2}, {1, 1}, {9, 17}});
  check_mismatches(where, run_time);
  check(where, {in_kernel<Routine, T, Scope, Size, Flags...>(), from_host<Routine, T, Size>()});
}

}  // namespace support
