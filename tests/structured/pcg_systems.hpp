// The operands of the block-tridiagonal product, the preconditioners and pcg, and the checks of their results.
#pragma once

#include <limits>

#include "structured/block_systems.hpp"

namespace support::by_blocks {

/// The systems in an executor's memory, with room for a preconditioner. x starts as zero.
template <class T, int N = sm::dynamic>
struct placed_systems {
  placed_systems(const executor& where, const systems& from)
      : given(from),
        diagonal(where, converted<T>(from.diagonal)),
        lower(where, converted<T>(from.lower)),
        m_diagonal(where, from.diagonal.size()),
        m_lower(where, from.lower.size()),
        rhs(where, converted<T>(from.B)),
        guess(where, std::vector<T>(from.B.size())),
        room(where, from.count * sm::pcg_workspace(from.n, from.blocks)),
        info(where, from.count),
        results(where, from.count) {}

  auto tensors(const buffer<T>& at, int depth) const {
    return sm::batch(blocks_at<N>(at.data(), given.n, depth), given.count);
  }
  auto vectors(const buffer<T>& at, sm::index_t size) const {
    return sm::batch(sm::vector(at.data(), size), given.count);
  }

  auto A() const { return sm::block_tridiagonal(tensors(diagonal, given.blocks), tensors(lower, given.beside())); }
  auto jacobi() const { return tensors(m_diagonal, given.blocks); }
  auto stair() const { return sm::block_tridiagonal(jacobi(), tensors(m_lower, given.beside())); }
  auto b() const { return vectors(rhs, given.rows()); }
  auto x() const { return vectors(guess, given.rows()); }
  auto workspace() const { return vectors(room, sm::pcg_workspace(given.n, given.blocks)); }
  numbers answer() const { return converted<double>(guess.read()); }

  static constexpr double epsilon = std::numeric_limits<T>::epsilon();

  /// A tolerance that these well-conditioned systems can meet.
  static sm::stopping tight() { return {4 * epsilon, 0, 200}; }

  /// Checks that an item has converged to its solution.
  void expect_solved(int item) const {
    const sm::convergence result = results.read()[item];
    EXPECT_EQ(result.info, 0) << "item " << item;
    EXPECT_LE(given.error(item, answer()), 32 * epsilon) << "item " << item;
    EXPECT_LE(result.residual, 32 * epsilon * given.norm(item, given.B)) << "item " << item;
  }

  void expect_solved() const {
    for (int item = 0; item < given.count; ++item) expect_solved(item);
  }

  systems given;
  buffer<T> diagonal, lower, m_diagonal, m_lower, rhs, guess, room;
  buffer<int> info;
  buffer<sm::convergence> results;
};

/// Between two ordinary items, 1 and 2 have a NaN and an infinity below the diagonal blocks, and 3 and 4 have b = 0.
inline systems hard_systems(int n, int blocks) {
  systems made = exact_systems({n, blocks, 1, 6});
  made.at(1, n, 0) = not_a_number;
  made.at(2, made.rows() - 1, made.rows() - n - 1) = infinity;
  for (int i = 0; i < made.rows(); ++i) made.side(3, i, 0) = made.side(4, i, 0) = 0;
  return made;
}

/// Checks what solve() makes of hard_systems. Only items 2 and 4 start from a guess that is not zero.
template <class T, int N, class Solve>
void check_hard_systems(const placed_systems<T, N>& p, Solve solve) {
  numbers guess(p.guess.size());
  for (const int item : {2, 4}) std::fill_n(guess.begin() + item * p.given.rows(), p.given.rows(), 0.5);
  p.guess.write(converted<T>(guess));
  ASSERT_TRUE(succeeded(solve()));
  const std::vector<sm::convergence> results = p.results.read();
  for (const int item : {0, 5}) p.expect_solved(item);
  for (const int item : {1, 2}) {
    EXPECT_EQ(results[item].info, int{sm::convergence::not_finite}) << "item " << item;
    EXPECT_EQ(p.given.distance(item, p.answer(), guess), 0) << "item " << item;
  }
  for (const int item : {3, 4}) {
    EXPECT_EQ(results[item].info, 0) << "item " << item;
    EXPECT_EQ(results[item].residual, 0) << "item " << item;
    EXPECT_EQ(p.given.norm(item, p.answer()), 0) << "item " << item;
  }
}

/// Checks M block by block: D M = I on the diagonal, and D M D = -A below it, where D is the diagonal of A.
inline void expect_stair(const systems& A, const systems& M, double epsilon) {
  const int n = A.n;
  for (int e = 0; e < A.count * A.rows(); ++e) {
    const int item = e / A.rows();
    const int i = e % A.rows();
    const int first = i / n * n;
    for (int j = 0; j < n; ++j) {
      double inverse = 0;
      double coupling = 0;
      for (int s = first; s < first + n; ++s) {
        inverse += A.entry(item, i, s) * M.entry(item, s, first + j);
        for (int t = first - n; t >= 0 && t < first; ++t) {
          coupling += A.entry(item, i, s) * M.entry(item, s, t) * A.entry(item, t, first - n + j);
        }
      }
      ASSERT_NEAR(inverse, i == first + j ? 1 : 0, 16 * epsilon);
      ASSERT_NEAR(coupling, first == 0 ? 0 : -A.entry(item, i, first - n + j), 16 * epsilon);
    }
  }
}

template <class T, int N>
void expect_stair(const placed_systems<T, N>& p) {
  const systems& A = p.given;
  expect_stair(A, {shape{A}, converted<double>(p.m_diagonal.read()), converted<double>(p.m_lower.read())}, p.epsilon);
}

}  // namespace support::by_blocks
