// Turns the description of a call into views, and makes the call.
#pragma once

#include <type_traits>

#include <smalti/smalti.hpp>

#include "support/subject.hpp"

namespace support {

template <int M, int N = 1, int K = 1>
struct size {
  static constexpr extents value{M, N, K};
};

using any_size = size<sm::dynamic, sm::dynamic, sm::dynamic>;

/// A run-time size with one right-hand side, passed as a vector.
using any_length = size<sm::dynamic, 1, sm::dynamic>;

constexpr signature with_flags(signature passed, const std::array<unsigned, most_operands>& flags) {
  for (int i = 0; i < passed.count; ++i) {
    operand_spec& operand = passed.operands[i];
    operand.flags |= flags[i];
    const bool is_matrix = operand.has(as::row_major | as::transposed) && !operand.has(as::pivots);
    if (operand.cols == 1 && !is_matrix) operand.flags |= as::vector;
    if (operand.rows == sm::dynamic || operand.cols == sm::dynamic) operand.flags |= as::run_time;
  }
  return passed;
}

template <class T, int Rows, int Cols, unsigned Flags>
struct operand_type {
  template <unsigned AnyOf>
  static constexpr bool has = (Flags & AnyOf) != 0;

  using scalar = std::conditional_t<has<as::pivots>, int, T>;
  using element = std::conditional_t<has<as::output>, scalar, const scalar>;

  /// The general view of the memory at p.
  template <class Element>
  SMALTI_HOST_DEVICE static auto stored(Element* p, [[maybe_unused]] const operand_data& at) {
    if constexpr (!has<as::vector>) {
      return stored_matrix(p, at);
    } else if constexpr (has<as::run_time> && has<as::padded>) {
      return sm::vector(p, at.rows, at.leading);
    } else if constexpr (has<as::run_time>) {
      return sm::vector(p, at.rows);
    } else if constexpr (has<as::padded>) {
      return sm::vector<Rows>(p, at.leading);
    } else {
      return sm::vector<Rows>(p);
    }
  }

  /// The argument, from the stored view or its tile.
  template <class Stored>
  SMALTI_HOST_DEVICE static auto formed(Stored& A) {
    if constexpr (has<as::transposed>) {
      return sm::transposed(with_diagonal(A));
    } else {
      return with_diagonal(A);
    }
  }

 private:
  template <class Element>
  SMALTI_HOST_DEVICE static auto stored_matrix(Element* p, const operand_data& at) {
    constexpr auto layout = has<as::row_major> ? sm::layout::row_major : sm::layout::column_major;
    constexpr bool flip = has<as::transposed>;
    [[maybe_unused]] const int rows = flip ? at.cols : at.rows;
    [[maybe_unused]] const int cols = flip ? at.rows : at.cols;
    if constexpr (has<as::run_time> && has<as::padded>) {
      return sm::matrix<layout>(p, rows, cols, at.leading);
    } else if constexpr (has<as::run_time>) {
      return sm::matrix<layout>(p, rows, cols);
    } else if constexpr (has<as::padded>) {
      return sm::matrix<(flip ? Cols : Rows), (flip ? Rows : Cols), layout>(p, at.leading);
    } else {
      return sm::matrix<(flip ? Cols : Rows), (flip ? Rows : Cols), layout>(p);
    }
  }

  template <class Stored>
  SMALTI_HOST_DEVICE static auto with_diagonal(Stored& A) {
    if constexpr (has<as::unit>) {
      return sm::unit_diagonal(triangle(A));
    } else {
      return triangle(A);
    }
  }

  template <class Stored>
  SMALTI_HOST_DEVICE static auto triangle(Stored& A) {
    if constexpr (!has<as::lower | as::upper>) {
      return A.view();
    } else if constexpr (has<as::lower> != has<as::transposed>) {
      return sm::lower(A);
    } else {
      return sm::upper(A);
    }
  }
};

/// A routine with its scalar type, its size, and the flags of its operands in order.
template <routine Which, class T, class Size, unsigned... Flags>
struct call_type {
  using scalar = T;
  static constexpr routine which = Which;
  static constexpr signature passed = with_flags(signature_of(Which, Size::value), {Flags...});
  static constexpr int arity = passed.count;
  static_assert(sizeof...(Flags) <= arity, "There are more flags than operands.");
  static constexpr bool reduces = is_reduction(Which);
  using result = std::conditional_t<reduces, T, int>;

  template <int I>
  using operand = operand_type<T, passed.operands[I].rows, passed.operands[I].cols, passed.operands[I].flags>;

  static constexpr subject described(caller from, int members, bool is_block, decltype(subject::call) call) {
    return {Which, precision_of<T>, Size::value, passed, from, members, is_block, call};
  }
};

}  // namespace support
