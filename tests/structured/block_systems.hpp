// Positive definite block-tridiagonal systems for the direct and iterative solvers, with oracles in plain loops.
#pragma once

#include <algorithm>
#include <cmath>
#include <ostream>
#include <random>
#include <vector>

#include "support/fixture.hpp"
#include "support/generator.hpp"
#include "support/oracle.hpp"
#include "support/robots.hpp"

namespace support::by_blocks {

using numbers = std::vector<double>;

template <class To, class From>
std::vector<To> converted(const std::vector<From>& values) {
  return {values.begin(), values.end()};
}

/// A tensor whose blocks have the static size N, or if that is dynamic the size n.
template <int N, class T>
SMALTI_HOST_DEVICE auto blocks_at(T* data, [[maybe_unused]] int n, int depth) {
  if constexpr (N == sm::dynamic) {
    return sm::tensor(data, n, n, depth);
  } else {
    return sm::stack(sm::matrix<N, N>(data), depth);
  }
}

/// `count` systems of `blocks` block rows of n, with `sides` right-hand sides.
struct shape {
  int n, blocks, sides = 1, count = 1;

  SMALTI_HOST_DEVICE int rows() const { return n * blocks; }
  SMALTI_HOST_DEVICE int beside() const { return blocks > 0 ? blocks - 1 : 0; }
};

inline std::ostream& operator<<(std::ostream& out, const shape& s) {
  return out << s.count << " of " << s.blocks << " blocks of " << s.n << " with " << s.sides << " sides";
}

/// Items follow one another in each array, and so do their column-major blocks.
struct systems : shape {
  numbers diagonal{}, lower{}, B{};
  numbers solution{};       // If it is known
  std::vector<int> info{};  // Of each member of each item, after a call

  std::size_t in_block(int block, int i, int j) const { return (std::size_t{1} * block * n + j % n) * n + i % n; }

  /// The stored element (i, j) of the lower triangle, within the band of blocks.
  double& at(int item, int i, int j) {
    return i / n == j / n ? diagonal[in_block(item * blocks + j / n, i, j)]
                          : lower[in_block(item * beside() + j / n, i, j)];
  }

  /// Element (i, j) of the whole matrix, within the band of blocks.
  double entry(int item, int i, int j) const {
    if (i / n < j / n) std::swap(i, j);
    return i / n == j / n ? diagonal[in_block(item * blocks + j / n, i, j)]
                          : lower[in_block(item * beside() + j / n, i, j)];
  }

  double& side(int item, int i, int j) { return B[(std::size_t{1} * item * sides + j) * rows() + i]; }
  int first_in_row(int i) const { return std::max(i / n - 1, 0) * n; }

  dense triangle(int item) {
    return tabulated(rows(), rows(), [&](int i, int j) { return j <= i && j >= first_in_row(i) ? at(item, i, j) : 0; });
  }

  numbers times(const numbers& x) const {
    numbers y(x.size());
    for (int e = 0; e < count * rows(); ++e) {
      const int i = e % rows();
      for (int j = std::max(i / n - 1, 0) * n; j < std::min(i / n + 2, blocks) * n; ++j) {
        y[e] += entry(e / rows(), i, j) * x[e - i + j];
      }
    }
    return y;
  }

  /// Row-major [left, diagonal, right], with NaN in the two blocks that lie outside the matrix.
  numbers strips() const {
    numbers all;
    for (int e = 0; e < count * rows(); ++e) {
      const int i = e % rows();
      for (int j = (i / n - 1) * n; j < (i / n + 2) * n; ++j) {
        all.push_back(j < 0 || j >= rows() ? std::nan("") : entry(e / rows(), i, j));
      }
    }
    return all;
  }

  /// |x - y| over one item.
  double distance(int item, const numbers& x, const numbers& y) const {
    double sum = 0;
    for (int e = item * rows(); e < (item + 1) * rows(); ++e) sum += (x[e] - y[e]) * (x[e] - y[e]);
    return std::sqrt(sum);
  }

  double norm(int item, const numbers& x) const { return distance(item, x, numbers(x.size())); }
  double error(int item, const numbers& x) const { return distance(item, x, solution) / norm(item, solution); }
};

/// Barely dominant diagonals, so that far blocks still matter. Above the diagonal is NaN, which no call may read.
inline systems random_systems(shape size) {
  generator source(precision::f32, 1000 * size.n + size.blocks);
  const int n = size.n;
  systems made{size};
  made.diagonal = source.uniform(n * n, size.blocks * size.count).values;
  made.lower = source.uniform(n * n, size.beside() * size.count).values;
  made.B = source.uniform(size.rows(), size.sides * size.count).values;
  for (std::size_t e = 0; e < made.diagonal.size(); ++e) {
    if (e % n < e / n % n) made.diagonal[e] = not_a_number;
    if (e % n == e / n % n) made.diagonal[e] = 2 + std::floor(3 * std::sqrt(n));
  }
  return made;
}

/// Diagonally dominant systems whose numbers, right-hand sides too, are exact in float.
inline systems exact_systems(shape size) {
  const int n = size.n;
  std::mt19937 engine(n * 1000 + size.blocks);
  const auto draw = [&](int elements) {
    numbers values(elements);
    for (double& value : values) value = (static_cast<double>(engine() % 16) - 7.5) / 8;
    return values;
  };
  systems made{size, draw(size.count * size.blocks * n * n), draw(size.count * size.beside() * n * n)};
  for (int column = 0; column < size.count * size.rows(); ++column) {
    const int j = column % n;
    for (int i = 0; i < j; ++i) made.diagonal[column * n + i] = made.diagonal[(column - j + i) * n + j];
    made.diagonal[column * n + j] += 3 * n + 1;
  }
  made.solution = draw(size.count * size.rows());
  made.B = made.times(made.solution);
  return made;
}

inline systems panda_system() {
  return {{14, 64},
          read_data("panda_schur_diagonal", std::size_t{64} * 196),
          read_data("panda_schur_lower", std::size_t{63} * 196),
          read_data("panda_schur_rhs", 896),
          read_data("panda_schur_solution", 896)};
}

/// The worst |b - A x| / (|A| |x| eps) of any column, as in LAPACK's tests, and NaN if x holds one.
inline double backward_error(systems& given, systems& solved, int item, precision type) {
  double worst = 0;
  for (int c = 0; c < given.sides; ++c) {
    dense residual = tabulated(given.rows(), 1, [&](int i, int /*j*/) { return given.side(item, i, c); });
    dense weight = filled(given.rows(), 1, 0);
    const dense x = tabulated(given.rows(), 1, [&](int i, int /*j*/) { return solved.side(item, i, c); });
    const auto add_term = [&](int i, int j, double a) {
      residual(i) -= a * x(j);
      weight(j) += std::abs(a);
    };
    for (int i = 0; i < given.rows(); ++i) {
      for (int j = given.first_in_row(i); j <= i; ++j) {
        add_term(i, j, given.at(item, i, j));
        if (j < i) add_term(j, i, given.at(item, i, j));
      }
    }
    const double error = max_norm(residual) / (max_norm(weight) * max_norm(x) * unit_roundoff(type));
    if (std::isnan(error)) return error;
    worst = std::max(worst, error);
  }
  return worst;
}

#ifdef __CUDACC__

/// Captures call(gpu) in a graph, calls change(), and replays the graph on another stream.
template <class Call, class Change>
sm::status capture_then_replay(Call call, Change change) {
  sm::status captured;
  const captured_graph graph([&](sm::device gpu) { captured = call(gpu); });
  change();
  graph.replay();
  return captured;
}

#endif

}  // namespace support::by_blocks
