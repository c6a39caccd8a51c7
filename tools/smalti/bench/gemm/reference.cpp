#include "bench/gemm/reference.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <random>

#include "bench/problems.hpp"

namespace bench::profiler {
namespace {

pool random_pool(element type, role operand) {
  const encoding& code = encoding_of(type);
  std::mt19937_64 engine(1 + static_cast<int>(operand));
  std::normal_distribution<double> normal;
  pool made{std::vector<std::byte>(pool::period * code.bits / 8), std::vector<number>(pool::period)};
  for (std::size_t i = 0; i < pool::period; ++i) {
    number value = code.is_integer() ? static_cast<double>(engine() % 256) : normal(engine);
    if (code.parts() == 2) value.imag(normal(engine));
    write_element(type, made.bytes.data(), i, value);
    made.values[i] = read_element(type, made.bytes.data(), i);
  }
  return made;
}

/// Steps through a pool along a row or a column of its operand.
class cursor {
 public:
  cursor(const pool& data, std::int64_t first, std::int64_t second)
      : values_(data.values.data()), at_(first % pool::period), step_((second - first) % pool::period) {}

  number next() {
    const number value = values_[at_];
    at_ += at_ + step_ < pool::period ? step_ : step_ - pool::period;
    return value;
  }

 private:
  const number* values_;
  std::size_t at_, step_;
};

/// The error that the arithmetic is allowed, as a share of the sum of the terms' magnitudes. Rounding errors add up as
/// a random walk does. The worst case, k roundings, would be too loose to notice a lost term.
double slack_of(const product& work) {
  const encoding& input = encoding_of(work.types.input);
  if (input.is_integer()) return 0;
  const double summing = (4 + std::sqrt(work.k)) * (input.fraction_bits == 52 ? 0x1p-53 : 0x1p-24);
  if (work.types.sums != arithmetic::plain) return summing + 0x1p-9;  // TF32 and half keep 11 digits.
  return summing + (input.bits == 8 ? 0x1p-11 : 0);                   // The tensor cores add fp8 in about 14.
}

double size_of(number value) { return std::abs(value.real()) + std::abs(value.imag()); }

sample sample_at(const product& work, int item, int i, int j) {
  cursor row(pool_of(work.types.input, role::a), work.a().index(item, i, 0), work.a().index(item, i, 1));
  cursor column(pool_of(work.types.input, role::b), work.b().index(item, 0, j), work.b().index(item, 1, j));
  const bool is_complex = encoding_of(work.types.input).parts() == 2;
  long double real = 0;
  long double imaginary = 0;
  double size = 0;
  for (int l = 0; l < work.k; ++l) {
    const number a = row.next();
    const number b = column.next();
    const long double x = a.real();
    const long double y = a.imag();
    real += work.types.sums == arithmetic::xor_popcount ? std::abs(x - b.real()) : x * b.real();
    if (is_complex) {
      real -= y * b.imag();
      imaginary += x * b.imag() + y * b.real();
    }
    size += size_of(a) * size_of(b);
  }
  const number old = pool_of(work.types.output, role::c).values[work.c().index(item, i, j) % pool::period];
  using wide = std::complex<long double>;
  wide exact = wide(work.alpha) * wide(real, imaginary) + wide(work.beta) * wide(old);
  if (work.types.output == element::s32) exact = static_cast<std::int32_t>(std::llrint(exact.real()));  // It wraps.
  const double slack = slack_of(work) * (std::abs(work.alpha) * size + std::abs(work.beta) * size_of(old));
  return {item, i, j, exact, slack + rounding_error(work.types.output, size_of(number(exact)) + slack)};
}

std::string text_of(number value) {
  return value.imag() == 0 ? fmt::format("{}", value.real()) : fmt::format("{}{:+}i", value.real(), value.imag());
}

}  // namespace

const pool& pool_of(element type, role operand) {
  static std::map<std::pair<element, role>, pool> made;
  pool& entry = made[{type, operand}];
  if (entry.values.empty()) entry = random_pool(type, operand);
  return entry;
}

std::vector<sample> reference_samples(const product& work, int count) {
  std::vector<sample> samples;
  if (1.0 * work.m * work.n * work.batch <= count) {
    for (int at = 0; at < work.m * work.n * work.batch; ++at) {
      samples.push_back(sample_at(work, at / work.m / work.n, at % work.m, at / work.m % work.n));
    }
    return samples;
  }
  std::mt19937 engine;
  for (int at = 0; at < count; ++at) {
    const auto pick = [&](int axis, int extent) {
      return at < 8 ? (at >> axis & 1) * (extent - 1) : static_cast<int>(engine() % extent);
    };
    const int i = pick(0, work.m);
    const int j = pick(1, work.n);
    samples.push_back(sample_at(work, pick(2, work.batch), i, j));
  }
  return samples;
}

double check_result(const product& work, const std::vector<sample>& samples, const result_reader& read) {
  const std::size_t bytes = encoding_of(work.types.output).bits / 8;
  // An infinity is the right result where the sum overflows C's type.
  const long double overflow = overflow_of(work.types.output);
  const auto capped = [&](std::complex<long double> x) {
    return std::complex(std::clamp(x.real(), -overflow, overflow), std::clamp(x.imag(), -overflow, overflow));
  };
  double largest = 0;
  for (const sample& each : samples) {
    std::byte stored[sizeof(number)];
    read(stored, work.c().index(each.item, each.i, each.j) * bytes, bytes);
    const number value = read_element(work.types.output, stored, 0);
    const number gap(capped(value) - capped(each.exact));
    if (!(std::abs(gap.real()) <= each.tolerance && std::abs(gap.imag()) <= each.tolerance)) {
      throw job_failure(fmt::format("C({}, {}) of item {} is {}, and should be within {:.2g} of {}.", each.i, each.j,
                                    each.item, text_of(value), each.tolerance, text_of(number(each.exact))));
    }
    if (gap != 0.0)
      largest = std::max({largest, std::abs(gap.real()) / each.tolerance, std::abs(gap.imag()) / each.tolerance});
  }
  return largest;
}

}  // namespace bench::profiler
