// Turns the description of a call into types and views.
#pragma once

#include <cstring>
#include <type_traits>

#include "support/description.hpp"

namespace support {

template <int M, int N = 1, int K = 1>
struct size {
  static constexpr extents value{M, N, K};
};

using any_size = size<sm::dynamic, sm::dynamic, sm::dynamic>;

/// A run-time size with one right-hand side, passed as a vector.
using any_length = size<sm::dynamic, 1, sm::dynamic>;

/// The operands of a call. An extent is static if it stays the same when the free ones change.
constexpr signature signature_of(signature (*operands)(extents), extents size,
                                 const std::array<unsigned, most_operands>& flags) {
  const auto with_free = [size](extents free) {
    return extents{size.m == sm::dynamic ? free.m : size.m, size.n == sm::dynamic ? free.n : size.n,
                   size.k == sm::dynamic ? free.k : size.k};
  };
  signature passed = operands(with_free({0, 0, 0}));
  const signature larger = operands(with_free({1019, 1013, 1009}));
  for (int i = 0; i < passed.count; ++i) {
    operand_spec& operand = passed.operands[i];
    if (operand.rows != larger.operands[i].rows) operand.rows = sm::dynamic;
    if (operand.cols != larger.operands[i].cols) operand.cols = sm::dynamic;
    operand.flags |= flags[i];
    const bool is_matrix = operand.has(as::row_major | as::transposed) && !operand.has(as::integer);
    if (operand.cols == 1 && !is_matrix) operand.flags |= as::vector;
    if (operand.rows == sm::dynamic || operand.cols == sm::dynamic) operand.flags |= as::run_time;
  }
  return passed;
}

template <class T, int Rows, int Cols, unsigned Flags>
struct operand_type {
  template <unsigned AnyOf>
  static constexpr bool has = (Flags & AnyOf) != 0;

  using scalar = std::conditional_t<has<as::integer>, int, std::conditional_t<has<as::real>, real_of<T>, T>>;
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
      return sm::transposed(with_conjugation(A));
    } else {
      return with_conjugation(A);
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
  SMALTI_HOST_DEVICE static auto with_conjugation(Stored& A) {
    if constexpr (has<as::conjugated>) {
      return sm::conjugated(with_diagonal(A));
    } else {
      return with_diagonal(A);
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

template <class Routine, class Result>
routine_facts facts_of() {
  const auto read_result = [](const unsigned char* bytes) {
    Result result{};
    std::memcpy(&result, bytes, sizeof result);
    return Routine::fields(result);
  };
  return {Routine::name,         Routine::operands,     Routine::make,       Routine::judge,
          Routine::misfits,      Routine::takes,        Routine::real_alpha, Routine::real_beta,
          Routine::returns_info, Routine::host_reports, sizeof(Result),      read_result};
}

/// A routine with its scalar type, its size, and the flags of its operands in order.
template <class Routine, class T, class Size, unsigned... Flags>
struct call_type {
  using routine = Routine;
  using result = typename Routine::template result<T>;
  static constexpr signature passed = signature_of(Routine::operands, Size::value, {Flags...});
  static constexpr int arity = passed.count;
  static_assert(sizeof...(Flags) <= arity, "There are more flags than operands.");

  template <int I>
  using operand = operand_type<T, passed.operands[I].rows, passed.operands[I].cols, passed.operands[I].flags>;

  SMALTI_HOST_DEVICE static auto alpha(const arguments& given) {
    return scalar<Routine::real_alpha>(given.alpha, given.alpha_imag);
  }

  SMALTI_HOST_DEVICE static auto beta(const arguments& given) {
    return scalar<Routine::real_beta>(given.beta, given.beta_imag);
  }

  static subject described(caller from, int members, bool is_block, decltype(subject::call) call) {
    return {facts_of<Routine, result>(), precision_of<T>, Size::value, passed, from, members, is_block, call};
  }

 private:
  template <bool Real>
  SMALTI_HOST_DEVICE static auto scalar(double re, [[maybe_unused]] double im) {
    if constexpr (sm::detail::is_complex<T> && !Real) {
      return T(static_cast<real_of<T>>(re), static_cast<real_of<T>>(im));
    } else {
      return static_cast<real_of<T>>(re);
    }
  }
};

}  // namespace support
