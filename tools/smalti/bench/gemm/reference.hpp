// The random operands of a product, and the check of its result against sums in long double.
#pragma once

#include <functional>
#include <vector>

#include "bench/gemm/product.hpp"

namespace bench::profiler {

enum class role { a, b, c };

/// An operand repeats its pool: element i is values[i % period]. So the host knows it without holding it.
struct pool {
  /// Whole bytes of any type, and a prime, so that no wrong stride or offset finds the same values.
  static constexpr std::size_t period = std::size_t{8} * 65521;

  std::vector<std::byte> bytes;
  std::vector<number> values;
};

/// The same on every run. Floating-point values are standard normal, and integers uniform over a byte at most.
const pool& pool_of(element type, role operand);

/// An entry of the result.
struct sample {
  int item, i, j;
  std::complex<long double> exact;
  double tolerance;
};

/// The corners and other entries at random, or every entry if there are at most `count`.
std::vector<sample> reference_samples(const product& work, int count);

/// Copies bytes of C, given their offset and their count.
using result_reader = std::function<void(std::byte* to, std::size_t offset, std::size_t bytes)>;

/// The largest error as a share of its tolerance. Throws job_failure, naming the entry, if that is over 1.
double check_result(const product& work, const std::vector<sample>& samples, const result_reader& read);

}  // namespace bench::profiler
