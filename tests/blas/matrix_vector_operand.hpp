// An operand of any scalar type, held in long double.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <cstring>
#include <vector>

#include "blas/matrix_vector_case.hpp"

namespace matrix_vector {

/// The numbers of one operand in all items, and how far each may be from them after the call.
class operand {
 public:
  operand(const subject& tested, int length, int count)
      : tested_(tested),
        length_(length),
        count_(count),
        values_(static_cast<std::size_t>(length) * count, number(NAN, tested.is_complex ? NAN : 0)),
        slack_(values_.size(), 0) {}

  number& at(int item, int element) { return values_[position(item, element)]; }

  void expect(int item, int element, number value, long double slack) {
    at(item, element) = value;
    slack_[position(item, element)] = slack;
  }

  std::vector<unsigned char> bytes() const {
    std::vector<unsigned char> result(values_.size() * parts() * tested_.real_bytes);
    for (std::size_t p = 0; p < values_.size() * parts(); ++p) {
      const number value = values_[p / parts()];
      const auto wide = static_cast<double>(p % parts() == 0 ? value.real() : value.imag());
      const auto narrow = static_cast<float>(wide);
      std::memcpy(&result[p * tested_.real_bytes], tested_.real_bytes == 4 ? static_cast<const void*>(&narrow) : &wide,
                  tested_.real_bytes);
    }
    return result;
  }

  /// Takes on what a call left.
  void assign(const std::vector<unsigned char>& from) {
    for (std::size_t e = 0; e < values_.size(); ++e) {
      values_[e] = {part(from, e * parts()), tested_.is_complex ? part(from, e * 2 + 1) : 0};
    }
  }

  testing::AssertionResult matches(const std::vector<unsigned char>& bytes_found) const {
    operand found = *this;
    found.assign(bytes_found);
    for (std::size_t e = 0; e < values_.size(); ++e) {
      const number got = found.values_[e];
      if (std::isnan(values_[e].real()) ? std::isnan(got.real()) : std::abs(got - values_[e]) <= slack_[e]) continue;
      return testing::AssertionFailure() << "Element " << e << " is " << got << ", not " << values_[e];
    }
    return testing::AssertionSuccess();
  }

 private:
  std::size_t parts() const { return tested_.is_complex ? 2 : 1; }

  std::size_t position(std::size_t item, std::size_t element) const {
    return (tested_.flags & interleaved) != 0 ? element * count_ + item : item * length_ + element;
  }

  long double part(const std::vector<unsigned char>& from, std::size_t p) const {
    double wide = 0;
    float narrow = 0;
    std::memcpy(tested_.real_bytes == 4 ? static_cast<void*>(&narrow) : &wide, &from[p * tested_.real_bytes],
                tested_.real_bytes);
    return wide + narrow;
  }

  subject tested_;
  std::size_t length_, count_;
  std::vector<number> values_;
  std::vector<long double> slack_;
};

}  // namespace matrix_vector
