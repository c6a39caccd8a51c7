// The words of a command line that `tune` and `info` share.
#pragma once

#include <fmt/core.h>

#include <charconv>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "bench/job.hpp"

namespace tune {

using words = std::vector<std::string>;

inline words given_or(const words& given, const words& otherwise) { return given.empty() ? otherwise : given; }

/// None if the text is not a whole number from 1 to `most`.
inline std::optional<int> parse_count(std::string_view text, int most) {
  int value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool is_count = error == std::errc{} && stop == text.data() + text.size() && value >= 1 && value <= most;
  return is_count ? std::optional(value) : std::nullopt;
}

inline bench::scalar parse_type(std::string_view text) {
  for (const bench::scalar type : bench::scalars) {
    if (text == bench::name_of(type)) return type;
  }
  throw std::runtime_error(fmt::format("'{}' is not a type. Choose from f32, f64, c32, c64.", text));
}

inline bench::shape parse_shape(std::string_view text) {
  bench::shape size;
  for (std::size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
    end = std::min(text.find('x', start), text.size());
    const std::optional<int> extent = parse_count(text.substr(start, end - start), 512);
    if (!extent) throw std::runtime_error(fmt::format("'{}' is not a size. Write 16 or 64x32x8.", text));
    size.push_back(*extent);
  }
  return size;
}

}  // namespace tune
