// The calls that solve block-tridiagonal systems directly, and the checks of what they leave behind.
#pragma once

#include "structured/block_systems.hpp"
#include "support/blocks.hpp"

namespace support::by_blocks {

enum class method { posv, potrf_then_potrs, cyclic_reduction };

/// The systems in an executor's memory, as views whose types fix Size and Sides unless they are sm::dynamic.
template <class T, int Size, int Sides>
struct operands : shape {
  T *diagonal, *lower, *B, *work;
  int* info;

  SMALTI_HOST_DEVICE auto matrices() const {
    return sm::batch(sm::block_tridiagonal(blocks_at<Size>(diagonal, n, blocks), blocks_at<Size>(lower, n, beside())),
                     count);
  }

  SMALTI_HOST_DEVICE auto right_sides() const {
    if constexpr (Sides == 1) {
      return sm::batch(sm::vector(B, rows()), count);
    } else if constexpr (Sides == sm::dynamic) {
      return sm::batch(sm::matrix(B, rows(), sides), count);
    } else {
      return sm::batch(sm::matrix_view<T, sm::dynamic, Sides, 1, sm::dynamic>(B, rows(), Sides, 1, rows()), count);
    }
  }

  SMALTI_HOST_DEVICE auto workspaces() const {
    return sm::batch(sm::vector(work, sm::cyclic_reduction_workspace(n, blocks)), count);
  }
};

/// Returns the systems as call(operands) left them. Each item has so many `members` that report an info.
template <class T, int Size, int Sides, class Call>
systems after_call(const executor& where, systems given, int members, Call call) {
  const buffer<T> diagonal(where, converted<T>(given.diagonal));
  const buffer<T> lower(where, converted<T>(given.lower));
  const buffer<T> B(where, converted<T>(given.B));
  const buffer<T> work(where, given.count * sm::cyclic_reduction_workspace(given.n, given.blocks));
  const buffer<int> info(where, std::size_t{1} * given.count * members);
  EXPECT_TRUE(succeeded(
      call(operands<T, Size, Sides>{given, diagonal.data(), lower.data(), B.data(), work.data(), info.data()})));
  given.diagonal = converted<double>(diagonal.read());
  given.lower = converted<double>(lower.read());
  given.B = converted<double>(B.read());
  given.info = info.read();
  return given;
}

/// One way to solve, without its types.
struct solver {
  method how;
  precision type;
  systems (*solve)(const executor&, const systems&, sm::dims block);
  sm::dims block;

  systems operator()(const executor& where, const systems& given) const { return solve(where, given, block); }
};

template <class T>
inline constexpr precision precision_for = sizeof(T) == 4 ? precision::f32 : precision::f64;

template <method How, class Executor, class Operands, class... Options>
sm::status solve_from_host(Executor e, Operands given, Options... options) {
  if constexpr (How == method::posv) {
    return sm::posv(e, given.matrices(), given.right_sides(), given.info, options...);
  } else if constexpr (How == method::cyclic_reduction) {
    return sm::cyclic_reduction(e, given.matrices(), given.right_sides(), given.workspaces(), given.info, options...);
  } else {
    const sm::status factored = sm::potrf(e, given.matrices(), given.info, options...);
    return factored.ok() ? sm::potrs(e, given.matrices(), given.right_sides()) : factored;
  }
}

template <method How, class T, int Size = sm::dynamic, int Sides = sm::dynamic>
solver from_host() {
  const auto solve = [](const executor& where, const systems& given, sm::dims /*block*/) {
    return after_call<T, Size, Sides>(
        where, given, 1, [&](auto all) { return run_on(where, [&](auto e) { return solve_from_host<How>(e, all); }); });
  };
  return {How, precision_for<T>, solve, {}};
}

template <method How, class Scope, class Operands>
struct solve_in_kernel {
  static constexpr int max_threads = most_threads_at<Scope>;
  Operands given;

  SMALTI_HOST_DEVICE void operator()() const {
    const Scope s{};
    const sm::index_t item = sm::problem_index(s);
    if (item >= given.count) return;
    const auto A = given.matrices()[item];
    const auto B = given.right_sides()[item];
    int info = 0;
    if constexpr (How == method::posv) {
      info = sm::posv(s, A, B);
    } else if constexpr (How == method::cyclic_reduction) {
      info = sm::cyclic_reduction(s, A, B, given.workspaces()[item]);
    } else {
      info = sm::potrf(s, A);
      if (info == 0) info = sm::potrs(s, A, B);
    }
    // The simulator sees a race here unless the call published its results.
    if (B.rows() > 0 && B.cols() > 0 && B.load(s.rank() % B.rows()) == 12345) info = -12345;
    given.info[item * s.size() + s.rank()] = info;
  }
};

template <method How, class Scope, class T, int Size = sm::dynamic, int Sides = sm::dynamic>
solver in_kernel(sm::dims shape_of_block = Scope::is_block && Scope::static_size > 0 ? Scope::static_size : 64) {
  const auto solve = [](const executor& where, const systems& given, sm::dims block) {
    const int threads = static_cast<int>(block.count());
    const int members = Scope::is_block ? threads : Scope::static_size;
    return after_call<T, Size, Sides>(where, given, members, [&](auto all) {
      return run(where, {(given.count * members + threads - 1) / threads, block},
                 solve_in_kernel<How, Scope, decltype(all)>{all});
    });
  };
  return {How, precision_for<T>, solve, shape_of_block};
}

/// Checks that all members of the item got `info`.
inline void expect_info(const systems& solved, int item, int info) {
  const std::size_t members = solved.info.size() / solved.count;
  for (std::size_t m = 0; m < members; ++m) ASSERT_EQ(solved.info[item * members + m], info) << "item " << item;
}

/// Checks the solutions, that the upper triangles are untouched, and a short horizon's factor against Eigen's.
inline void check_solves(const executor& where, const solver& solve, shape size) {
  SCOPED_TRACE(testing::Message() << size << " in " << solve.block.count() << " threads");
  systems given = random_systems(size);
  systems solved = solve(where, given);
  for (int item = 0; item < size.count; ++item) {
    expect_info(solved, item, 0);
    if (size.rows() > 0) {
      ASSERT_LT(backward_error(given, solved, item, solve.type), residual_threshold) << "item " << item;
    }
  }
  for (std::size_t e = 0; e < given.diagonal.size(); ++e) {
    ASSERT_EQ(std::isnan(solved.diagonal[e]), std::isnan(given.diagonal[e]));
  }
  if (solve.how != method::cyclic_reduction && size.count > 0 && size.rows() > 0 && size.rows() <= 100) {
    const dense L = cholesky_factor(hermitian_from_lower(given.triangle(0)));
    EXPECT_LT(distance(solved.triangle(0), L), residual_threshold * max_norm(L) * unit_roundoff(solve.type));
  }
}

/// Bad items between good ones: each names its row, and the good ones keep their bits.
inline void check_failures(const executor& where, const solver& solve, int n, int sides = 1) {
  const shape size{n, 6, sides, 8};
  SCOPED_TRACE(testing::Message() << size);
  systems given = random_systems(size);
  systems clean = solve(where, given);
  const int last = size.rows() - 1;
  given.at(1, 0, 0) = 0;
  given.at(2, 3 * n + n / 2, 3 * n + n / 2) = -1;
  given.at(4, last, last) = infinity;
  given.at(5, 2 * n, 2 * n) = not_a_number;
  given.at(6, 5 * n, 5 * n - 1) = infinity;
  systems solved = solve(where, given);

  const int rows[] = {0, 1, 3 * n + n / 2 + 1, 0, last + 1, 2 * n + 1, 5 * n + 1, 0};
  for (int item = 0; item < size.count; ++item) {
    expect_info(solved, item, rows[item]);
    for (int i = 0; i <= last && rows[item] == 0; ++i) ASSERT_EQ(solved.side(item, i, 0), clean.side(item, i, 0));
  }
}

/// Horizons of every kind of length, and failures.
inline void check_solver(const executor& where, const solver& solve, int n, int sides = 1) {
  for (const int blocks : {0, 1, 2, 3, 4, 7}) check_solves(where, solve, {n, blocks, sides, 2});
  check_failures(where, solve, n, sides);
}

}  // namespace support::by_blocks
