// The types of a product's elements, as bits. Nothing here is the library's, so that it can judge the library.
#pragma once

#include <complex>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace bench::profiler {

enum class element { f16, bf16, e4m3, e5m2, f32, f64, c32, c64, s8, u8, s4, u4, b1, s32 };

enum class family { real, complex, signed_integer, unsigned_integer };

struct encoding {
  std::string_view name;
  family kind;
  int bits;
  int fraction_bits;  // Of a real number, or of each part of a complex one

  constexpr bool is_integer() const { return kind == family::signed_integer || kind == family::unsigned_integer; }
  constexpr int parts() const { return kind == family::complex ? 2 : 1; }
};

/// In the order of `element`.
inline constexpr encoding encodings[] = {
    {"f16", family::real, 16, 10},          {"bf16", family::real, 16, 7},
    {"e4m3", family::real, 8, 3},           {"e5m2", family::real, 8, 2},
    {"f32", family::real, 32, 23},          {"f64", family::real, 64, 52},
    {"c32", family::complex, 64, 23},       {"c64", family::complex, 128, 52},
    {"s8", family::signed_integer, 8, 0},   {"u8", family::unsigned_integer, 8, 0},
    {"s4", family::signed_integer, 4, 0},   {"u4", family::unsigned_integer, 4, 0},
    {"b1", family::unsigned_integer, 1, 0}, {"s32", family::signed_integer, 32, 0},
};

constexpr const encoding& encoding_of(element type) { return encodings[static_cast<int>(type)]; }

using number = std::complex<double>;

/// Element `index` of an array. Packed elements fill a byte from its low end. The highest exponent is IEEE 754's.
number read_element(element type, const std::byte* array, std::size_t index);

/// Rounds a value that is in the type's range, and writes it over element `index`.
void write_element(element type, std::byte* array, std::size_t index, number value);

/// The power of two that the type holds as an infinity. No integer reaches it.
double overflow_of(element type);

/// The most by which rounding to the type can move a part of a value of this magnitude.
double rounding_error(element type, double magnitude);

}  // namespace bench::profiler
