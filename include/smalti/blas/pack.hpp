// Conversions between matrices of ordinary numbers and packed ones, of sm::int4, sm::uint4 or sm::bit.
#pragma once

#include <smalti/blas/require_entries.hpp>

namespace smalti {
namespace detail {

/// The field of a packed element for x: the nearest end of the range if x is outside, and for a bit 1 unless x is 0.
template <int Bits, bool Signed, class T>
SMALTI_INLINE constexpr unsigned field_of(packed_byte<Bits, Signed> /*format*/, T x) {
  constexpr int lowest = Signed ? -(1 << (Bits - 1)) : 0;
  constexpr int highest = lowest + (1 << Bits) - 1;
  if constexpr (Bits == 1) {
    return x != T(0) ? 1 : 0;
  } else {
    return (x > T(0) ? static_cast<int>(min(x, T(highest))) : static_cast<int>(max<index_t>(x, lowest))) &
           ((1 << Bits) - 1);
  }
}

/// The view of a packed matrix whose columns are its lines, and the same view of its unpacked partner.
template <class Packed, class View>
SMALTI_INLINE constexpr auto by_lines(View A) {
  if constexpr (Packed::static_row_stride == 1) {
    return A;
  } else {
    return transposed(A);
  }
}

/// The bytes from the first element of a packed matrix to its last. Its columns are its lines.
template <class Packed>
SMALTI_INLINE constexpr index_t packed_span(Packed A) {
  return A.rows() == 0 || A.cols() == 0 ? 0
                                        : bytes_of<typename Packed::scalar>((A.cols() - 1) * A.col_stride() + A.rows());
}

/// Each byte has one writer, even where two lines meet in it. Its other bits stay as they are.
struct pack_bytes {
  template <class To>
  SMALTI_INLINE static bool can_write(To to) {
    return by_lines<To>(to).cols() <= 1 || by_lines<To>(to).col_stride() >= 0;
  }

  template <class From, class To>
  SMALTI_INLINE static index_t steps(From /*from*/, To to) {
    const auto lines = by_lines<To>(to);
    return has_whole_lines(lines) ? lines.cols() * line_bytes(lines) : packed_span(lines);
  }

  template <class From, class To>
  SMALTI_INLINE static void step(From given, To packed, index_t number) {
    constexpr int bits = bits_of<typename To::scalar>;
    const auto from = by_lines<To>(given);
    const auto to = by_lines<To>(packed);
    const index_t leading = to.cols() > 1 ? to.col_stride() : to.rows();
    const index_t byte =
        has_whole_lines(to) ? number / line_bytes(to) * (leading / (8 / bits)) + number % line_bytes(to) : number;
    index_t j = byte * (8 / bits) / leading;
    index_t i = byte * (8 / bits) % leading;
    unsigned fields = 0;
    unsigned mask = 0;
    for (int shift = 0; shift < 8; shift += bits) {
      if (i < to.rows() && j < to.cols()) {
        fields |= field_of(typename To::scalar{}, from.load(static_cast<int>(i), static_cast<int>(j))) << shift;
        mask |= ((1U << bits) - 1) << shift;
      }
      if (++i == leading) {
        i = 0;
        ++j;
      }
    }
    if (mask == 0) return;
    unsigned char& stored = observed(to.data() + byte, access::write).bits;
    stored = static_cast<unsigned char>(mask == 0xff ? fields : (stored & ~mask) | fields);
  }

 private:
  /// Whether each line starts at the beginning of a byte. The gaps between them then take no steps.
  template <class Lines>
  SMALTI_INLINE static bool has_whole_lines(Lines A) {
    return A.col_stride() % (8 / bits_of<typename Lines::scalar>) == 0;
  }

  template <class Lines>
  SMALTI_INLINE static index_t line_bytes(Lines A) {
    return bytes_of<typename Lines::scalar>(index_t{A.rows()});
  }
};

struct unpack_elements {
  template <class From, class To>
  SMALTI_INLINE static index_t steps(From from, To /*to*/) {
    return index_t{from.rows()} * from.cols();
  }

  template <class From, class To>
  SMALTI_INLINE static void step(From packed, To wanted, index_t element) {
    const auto from = by_lines<From>(packed);
    const auto i = static_cast<int>(element % from.rows());
    const auto j = static_cast<int>(element / from.rows());
    const index_t offset = i + j * from.col_stride();
    observe(advanced(from.data(), offset), 1, access::read, {});
    by_lines<From>(wanted).store(i, j, static_cast<typename To::scalar>(unpacked(from.data(), offset)));
  }
};

template <class Conversion, class Scope, class From, class To>
SMALTI_INLINE int convert_packed(Scope scope, From from, To to) {
  if (const int info = pair_misfit(1, from, to)) return info;
  const index_t steps = Conversion::steps(from, to);
  for (index_t step = scope.rank(); step < steps; step += scope.size()) Conversion::step(from, to, step);
  finish(scope);
  return 0;
}

template <class T>
inline constexpr bool is_integer = is_one_of<T, bool, char, signed char, unsigned char, short, unsigned short, int,
                                             unsigned, long, unsigned long, long long, unsigned long long>;

}  // namespace detail

#define SMALTI_DETAIL_REQUIRE_PACKING(routine, plain, packed)                                                       \
  SMALTI_DETAIL_REQUIRE(routine, detail::is_view<From>&& detail::is_view<To>,                                       \
                        "from and to must be dense views. Wrap a pointer in sm::matrix or sm::vector.")             \
  SMALTI_DETAIL_REQUIRE(routine, detail::is_integer<typename decltype(plain)::scalar>,                              \
                        #plain " must hold integers. Round it first.")                                              \
  SMALTI_DETAIL_REQUIRE(routine,                                                                                    \
                        detail::is_sub_byte<typename decltype(packed)::scalar> &&                                   \
                            (decltype(packed)::static_row_stride == 1 || decltype(packed)::static_col_stride == 1), \
                        #packed " must hold sm::int4, sm::uint4 or sm::bit, and have a unit stride.")               \
  SMALTI_DETAIL_REQUIRE_WRITABLE(routine, to)                                                                       \
  SMALTI_DETAIL_REQUIRE_GENERAL(routine, from)                                                                      \
  SMALTI_DETAIL_REQUIRE_GENERAL(routine, to)

/// to = from, where `to` is packed. A value out of range becomes the nearer end of it, and a bit is 1 unless the value
/// is 0. It returns -i if the extents of argument i do not fit, and -2 if `to` has a negative leading dimension.
template <class Scope, class From, class To, detail::if_scope<Scope> = 0>
SMALTI_INLINE int pack(Scope scope, From from, To to) {
  SMALTI_DETAIL_REQUIRE_PACKING(pack, from, to)
  { return detail::pack_bytes::can_write(to) ? detail::convert_packed<detail::pack_bytes>(scope, from, to) : -2; }
}

/// to = from, where `from` is packed. It returns -i if the extents of argument i do not fit.
template <class Scope, class From, class To, detail::if_scope<Scope> = 0>
SMALTI_INLINE int unpack(Scope scope, From from, To to) {
  SMALTI_DETAIL_REQUIRE_PACKING(unpack, to, from)
  { return detail::convert_packed<detail::unpack_elements>(scope, from, to); }
}

}  // namespace smalti
