#include "bench/gemm/element.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace bench::profiler {
namespace {

std::uint64_t low_bits(int count) { return ~std::uint64_t{0} >> (64 - count); }

std::uint64_t read_field(const std::byte* array, std::size_t index, int width) {
  std::uint64_t word = 0;
  std::memcpy(&word, array + index * width / 8, (width + 7) / 8);
  return (word >> (index * width % 8)) & low_bits(width);
}

void write_field(std::byte* array, std::size_t index, int width, std::uint64_t field) {
  const std::size_t shift = index * width % 8;
  const std::uint64_t neighbours = read_field(array, index * width / 8, 8) & ~(low_bits(width) << shift);
  const std::uint64_t word = neighbours | (field & low_bits(width)) << shift;
  std::memcpy(array + index * width / 8, &word, (width + 7) / 8);
}

/// A sign, an exponent and a fraction, as in IEEE 754.
struct floating {
  int width, fraction_bits, exponent_bits, least_exponent;

  explicit floating(const encoding& type)
      : width(type.bits / type.parts()),
        fraction_bits(type.fraction_bits),
        exponent_bits(width - 1 - fraction_bits),
        least_exponent(2 - (1 << (exponent_bits - 1))) {}

  int exponent_of(double value) const { return std::max(std::ilogb(value), least_exponent); }

  double value_of(std::uint64_t field) const {
    const std::uint64_t biased = (field >> fraction_bits) & low_bits(exponent_bits);
    const std::uint64_t fraction = field & low_bits(fraction_bits);
    const bool is_special = biased == low_bits(exponent_bits);
    if (is_special && fraction != 0) return NAN;
    const std::uint64_t digits = fraction | std::uint64_t{biased != 0} << fraction_bits;
    const int exponent = least_exponent + std::max(static_cast<int>(biased) - 1, 0);
    const double magnitude = is_special ? HUGE_VAL : std::ldexp(static_cast<double>(digits), exponent - fraction_bits);
    return field >> (width - 1) != 0 ? -magnitude : magnitude;
  }

  /// The leading digit, and a carry out of the rounding, both add to the exponent.
  std::uint64_t field_of(double value) const {
    const int exponent = exponent_of(value);
    const auto digits = static_cast<std::uint64_t>(std::llrint(std::ldexp(std::abs(value), fraction_bits - exponent)));
    const auto steps = static_cast<std::uint64_t>(exponent - least_exponent);
    return std::uint64_t{std::signbit(value)} << (width - 1) | ((steps << fraction_bits) + digits);
  }
};

}  // namespace

number read_element(element type, const std::byte* array, std::size_t index) {
  const encoding& code = encoding_of(type);
  if (code.is_integer()) {
    const auto field = static_cast<std::int64_t>(read_field(array, index, code.bits));
    const std::int64_t sign = code.kind == family::signed_integer ? std::int64_t{1} << (code.bits - 1) : 0;
    return static_cast<double>((field ^ sign) - sign);
  }
  const floating part(code);
  const auto read = [&](std::size_t at) { return part.value_of(read_field(array, at, part.width)); };
  return code.parts() == 2 ? number(read(2 * index), read(2 * index + 1)) : read(index);
}

void write_element(element type, std::byte* array, std::size_t index, number value) {
  const encoding& code = encoding_of(type);
  if (code.is_integer()) return write_field(array, index, code.bits, std::llrint(value.real()));
  const floating part(code);
  write_field(array, index * code.parts(), part.width, part.field_of(value.real()));
  if (code.parts() == 2) write_field(array, 2 * index + 1, part.width, part.field_of(value.imag()));
}

double overflow_of(element type) {
  const encoding& code = encoding_of(type);
  return code.is_integer() ? HUGE_VAL : std::ldexp(1.0, 1 << (floating(code).exponent_bits - 1));
}

double rounding_error(element type, double magnitude) {
  const encoding& code = encoding_of(type);
  return code.is_integer() ? 0 : std::ldexp(0.5, floating(code).exponent_of(magnitude) - code.fraction_bits);
}

}  // namespace bench::profiler
