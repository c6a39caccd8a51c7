// Seeded 2 x 2 and 3 x 3 matrices of every awkward kind, and the long double arithmetic that judges their factors.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <random>
#include <vector>

namespace tiny_cases {

using wide = long double;

template <int N>
struct square {
  wide at[N][N] = {};

  template <class T>
  static square of(const T* column_major) {
    square A;
    for (int e = 0; e < N * N; ++e) A.at[e % N][e / N] = column_major[e];
    return A;
  }

  template <class T>
  static square diagonal(const T* values) {
    square D;
    for (int k = 0; k < N; ++k) D.at[k][k] = values[k];
    return D;
  }

  static square identity() {
    const wide ones[] = {1, 1, 1};
    return diagonal(ones);
  }

  square transposed() const {
    square B;
    for (int e = 0; e < N * N; ++e) B.at[e % N][e / N] = at[e / N][e % N];
    return B;
  }

  square operator*(const square& B) const {
    square C;
    for (int i = 0; i < N; ++i) {
      for (int j = 0; j < N; ++j) {
        for (int k = 0; k < N; ++k) C.at[i][j] += at[i][k] * B.at[k][j];
      }
    }
    return C;
  }

  /// In the Frobenius norm.
  wide distance(const square& B = {}) const {
    wide sum = 0;
    for (int i = 0; i < N; ++i) {
      for (int j = 0; j < N; ++j) sum += (at[i][j] - B.at[i][j]) * (at[i][j] - B.at[i][j]);
    }
    return std::sqrt(sum);
  }

  wide skewness() const { return (transposed() * *this).distance(identity()); }

  wide determinant() const {
    if constexpr (N == 2) {
      return at[0][0] * at[1][1] - at[0][1] * at[1][0];
    } else {
      wide sum = 0;
      for (int j = 0; j < N; ++j) {
        sum += at[0][j] * (at[1][(j + 1) % N] * at[2][(j + 2) % N] - at[1][(j + 2) % N] * at[2][(j + 1) % N]);
      }
      return sum;
    }
  }
};

template <class T, int N>
class source {
 public:
  source(unsigned seed, bool is_symmetric) : engine_(seed), is_symmetric_(is_symmetric) {}

  /// `count` packed matrices. A third are scaled to anywhere from the subnormal numbers to just short of overflow.
  std::vector<T> batch(int count) {
    constexpr int lowest = limits::min_exponent - limits::digits;
    constexpr int highest = limits::max_exponent - 4;
    std::vector<T> values;
    for (int item = 0; item < count; ++item) {
      const square<N> A = next();
      const int exponent = below(3) != 0 ? 0 : std::clamp(lowest - 9 + below(highest - lowest + 20), lowest, highest);
      const wide scale = std::ldexp(1.0L, exponent);
      for (int e = 0; e < N * N; ++e) {
        const int i = e % N, j = e / N;
        values.push_back(static_cast<T>((is_symmetric_ && i < j ? A.at[j][i] : A.at[i][j]) * scale));
      }
    }
    return values;
  }

  int below(int bound) { return static_cast<int>(engine_() % bound); }
  wide uniform() { return static_cast<wide>(static_cast<long long>(engine_())) * 0x1p-63L; }
  wide shrinking(int most_octaves) { return std::ldexp(1.0, -below(most_octaves)); }

  template <class Element>
  static square<N> filled(Element element) {
    square<N> A;
    for (int e = 0; e < N * N; ++e) A.at[e % N][e / N] = element(e % N, e / N);
    return A;
  }

 private:
  using limits = std::numeric_limits<T>;

  square<N> next() {
    const wide close = shrinking(limits::digits + 4);
    const wide small = shrinking(3 * limits::digits);
    const wide sign = below(2) == 0 ? 1 : -1;
    const std::array<wide, 3> grades{shrinking(60), shrinking(60), shrinking(60)};
    const int line = below(N);
    switch (below(14)) {
      case 0:
        return with_values({1, 1 + close * uniform(), sign + close * uniform()});
      case 1:
        return with_values({1, 1 - close, uniform()});
      case 2:
        return with_values({1, small, small * (sign + close)});
      case 3:
        return with_values({sign, 0, below(2) * uniform()});
      case 4:
        return with_values({1, sign, 1});
      case 5:
        return filled([&](int, int) { return below(5) - 2; });
      case 6:
        return filled([&](int, int) { return below(3) == 0 ? uniform() : 0; });
      case 7:
        return filled([&](int i, int j) { return uniform() * grades[i] * grades[j]; });
      case 8:
        return filled([&](int i, int j) { return uniform() * grades[sign > 0 ? i : j]; });
      case 9:
        return filled([&](int i, int j) { return (i == j ? 1 : 0) + small * uniform() / 2; });
      case 10:
        return filled([&](int, int) { return uniform() * shrinking(limits::max_exponent); });
      case 11:
        return filled([&](int i, int j) { return i == line || (sign > 0 && j == line) ? 0 : uniform(); });
      case 12:
        return filled([&](int, int) { return 1 + close * uniform() / 2; });
      default:
        return filled([&](int, int) { return uniform(); });
    }
  }

  square<N> with_values(std::array<wide, 3> values) {
    const square<N> left = reflector();
    return left * square<N>::diagonal(values.data()) * (is_symmetric_ ? left : reflector());
  }

  square<N> reflector() {
    const std::array<wide, 3> v{uniform(), uniform() * (below(4) == 0 ? shrinking(30) : 1), N == 3 ? uniform() : 0};
    const wide tau = 2 / (v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
    return filled([&](int i, int j) { return (i == j ? 1 : 0) - tau * v[i] * v[j]; });
  }

  std::mt19937_64 engine_;
  bool is_symmetric_;
};

}  // namespace tiny_cases
