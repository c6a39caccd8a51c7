// The narrow element types, and the arithmetic that a product does on each type.
#pragma once

#include <smalti/core/scalar.hpp>

// The toolkit's own types. Whoever uses one includes its header, so that nobody else pays for it.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
struct __half;
struct __nv_bfloat16;
struct __nv_fp8_e4m3;
struct __nv_fp8_e5m2;
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace smalti {

/// One byte of a packed matrix, whose first element lies in the lowest bits. Extents and strides count elements.
template <int Bits, bool Signed>
struct packed_byte {
  unsigned char bits;
};

using int4 = packed_byte<4, true>;    // Two elements, from -8 to 7
using uint4 = packed_byte<4, false>;  // Two elements, from 0 to 15
using bit = packed_byte<1, false>;    // Eight elements

/// Lets the tensor cores multiply floats with only 10 bits of their mantissas. The sums stay floats.
struct tf32 {};

/// Sums products of halves in half precision.
struct half_sums {};

/// A sum of bits counts the places where a row of A and a column of B differ.
struct xor_popcount {};

/// A sum of bits counts the places where both are 1.
struct and_popcount {};

namespace detail {

using half = ::__half;
using bfloat16 = ::__nv_bfloat16;
using e4m3 = ::__nv_fp8_e4m3;
using e5m2 = ::__nv_fp8_e5m2;
using int8 = signed char;
using uint8 = unsigned char;

/// The mode of a product that names none of the four above.
struct full_precision {};

template <class T, class... Candidates>
inline constexpr bool is_one_of = (is_same<T, Candidates> || ...);

template <class T>
inline constexpr bool is_mode = is_one_of<T, tf32, half_sums, xor_popcount, and_popcount>;
template <class T>
inline constexpr bool is_float16 = is_one_of<T, half, bfloat16>;
template <class T>
inline constexpr bool is_float8 = is_one_of<T, e4m3, e5m2>;
template <class T>
inline constexpr bool is_int8 = is_one_of<T, int8, uint8>;
template <class T>
inline constexpr bool is_int4 = is_one_of<T, int4, uint4>;
template <class T>
inline constexpr bool is_sub_byte = is_int4<T> || is_same<T, bit>;

template <class T>
inline constexpr int bits_of = 8 * sizeof(T);
template <int Bits, bool Signed>
inline constexpr int bits_of<packed_byte<Bits, Signed>> = Bits;

/// The bytes that so many elements touch, starting at a byte's beginning.
template <class T>
SMALTI_INLINE constexpr index_t bytes_of(index_t elements) {
  if constexpr (is_sub_byte<T>) {
    return (elements * bits_of<T> + 7) >> 3;
  } else {
    return elements * index_t{sizeof(T)};
  }
}

/// The address of an element, or of the byte that holds it.
template <class T>
SMALTI_INLINE constexpr T* advanced(T* data, index_t elements) {
  if constexpr (is_sub_byte<bare<T>>) {
    return data + (elements * bits_of<bare<T>> >> 3);
  } else {
    return data + elements;
  }
}

/// The value of the packed element that lies `offset` elements past `data`.
template <int Bits, bool Signed>
SMALTI_INLINE constexpr int unpacked(const packed_byte<Bits, Signed>* data, index_t offset) {
  const int value = advanced(data, offset)->bits >> (offset * Bits & 7) & ((1 << Bits) - 1);
  return Signed && value >> (Bits - 1) != 0 ? value - (1 << Bits) : value;
}

/// The type in which products of T are summed.
template <class T, class Mode = full_precision>
using sum_type =
    conditional<is_same<Mode, half_sums>, half,
                conditional<is_int8<T> || is_sub_byte<T>, int, conditional<is_float16<T> || is_float8<T>, float, T>>>;

/// It stands outside whole_number, since nvcc warns of a long double that device code names.
template <class T>
inline constexpr bool holds_fractions = is_one_of<T, float, double, long double, half, bfloat16>;

/// An int parameter that refuses a fraction, which it would cut off in silence.
struct whole_number {
  int value;

  template <class T>
  SMALTI_INLINE constexpr whole_number(T x) : value(static_cast<int>(x)) {
    static_assert(!holds_fractions<T>,
                  "smalti::gemm: C holds ints, so alpha and beta must be integers. Scale the result afterwards.");
  }

  SMALTI_INLINE constexpr operator int() const { return value; }
};

/// The parameter for an alpha or a beta of type T.
template <class T>
using scalar_parameter = conditional<is_same<T, int>, whole_number, T>;

/// Whether a product takes these factors. The 8-bit floats mix, and so do signed and unsigned integers of one width.
template <class Left, class Right>
inline constexpr bool can_multiply = (is_same<Left, Right> &&
                                      (scalar_traits<Left>::supported || is_float16<Left> || is_same<Left, bit>)) ||
                                     (is_float8<Left> && is_float8<Right>) || (is_int8<Left> && is_int8<Right>) ||
                                     (is_int4<Left> && is_int4<Right>);

/// Whether a product of T takes this mode.
template <class T, class Mode>
inline constexpr bool takes_mode = is_same<T, bit> ? is_one_of<Mode, xor_popcount, and_popcount>
                                                   : is_same<Mode, full_precision> ||
                                                         (is_same<Mode, tf32> && is_same<T, float>) ||
                                                         (is_same<Mode, half_sums> && is_same<T, half>);

}  // namespace detail
}  // namespace smalti
