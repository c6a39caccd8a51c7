// The block-tridiagonal product, the preconditioners and pcg from the host.
#include <array>

#include "structured/pcg_systems.hpp"

namespace support::by_blocks {
namespace {

constexpr int not_finite = sm::convergence::not_finite;

/// Builds the stair preconditioner, and solves.
template <class Placed, class... Workspace>
sm::status solve(const executor& where, const Placed& p, sm::stopping stop = Placed::tight(), Workspace... workspace) {
  return run_on(where, [&](auto e) {
    const sm::status built = sm::stair(e, p.A(), p.stair(), p.info.data());
    return built.ok() ? sm::pcg(e, p.A(), p.stair(), p.b(), p.x(), workspace..., p.results.data(), stop) : built;
  });
}

SMALTI_EXECUTOR_SUITE(Pcg);

TEST_P(Pcg, SolvesEachItemOfABatch) {
  for (const auto [n, blocks, count] : {std::array{1, 1, 33}, {3, 2, 1}, {5, 9, 2}, {14, 3, 1}, {17, 4, 2}}) {
    const placed_systems<double> p(where(), exact_systems({n, blocks, 1, count}));
    ASSERT_TRUE(succeeded(solve(where(), p)));
    EXPECT_EQ(p.info.read(), std::vector<int>(count, 0));
    expect_stair(p);
    p.expect_solved();
  }
}

TEST_P(Pcg, TakesBlockJacobi) {
  systems given = exact_systems({5, 4, 1, 2});
  given.diagonal.back() = 0;
  const placed_systems<double> p(where(), given);
  ASSERT_TRUE(succeeded(run_on(where(), [&](auto e) {
    const sm::status built = sm::block_jacobi(e, p.A(), p.jacobi(), p.info.data());
    return built.ok() ? sm::pcg(e, p.A(), p.jacobi(), p.b(), p.x(), p.results.data(), p.tight()) : built;
  })));
  EXPECT_EQ(p.info.read(), (std::vector{0, 4}));
  p.expect_solved(0);
  EXPECT_EQ(p.results.read()[1].info, not_finite);
}

/// Builds the stair in strips too, and solves. The blocks outside either matrix are NaN.
template <class T, int N, class Strips>
void check_stair_in_strips(const executor& where, shape size, Strips strips_at) {
  SCOPED_TRACE(testing::Message() << size);
  const placed_systems<T, N> p(where, exact_systems(size));
  const buffer<T> matrices(where, converted<T>(p.given.strips()));
  const buffer<T> stairs(where, matrices.size());
  const auto A = sm::batch(strips_at(static_cast<const T*>(matrices.data())), size.count);
  const auto M = sm::batch(strips_at(stairs.data()), size.count);
  ASSERT_TRUE(succeeded(run_on(where, [&](auto e) {
    const sm::status built = sm::stair(e, A, M, p.info.data());
    return built.ok() ? sm::pcg(e, A, M, p.b(), p.x(), p.results.data(), p.tight()) : built;
  })));
  p.expect_solved();
}

// Rows of 5 and 14 are held in registers, and those of 17 read in place. On a GPU, 130 blocks take a cluster.
TEST_P(Pcg, TakesStrips) {
  for (const int blocks : {1, 2, where().is_gpu() ? 130 : 7}) {
    check_stair_in_strips<float, 14>(where(), {14, blocks, 1, 2},
                                     [&](auto* p) { return sm::block_tridiagonal_strips<14>(p, blocks); });
    for (const int n : {5, 17}) {
      check_stair_in_strips<double, sm::dynamic>(where(), {n, blocks, 1, 3},
                                                 [&](auto* p) { return sm::block_tridiagonal_strips(p, n, blocks); });
    }
  }
}

TEST_P(Pcg, DoesEveryItemOfAnyCount) {
  for (const int count : where().is_gpu() ? std::vector{0, 65536, 524281} : std::vector{0}) {
    const placed_systems<double> p(where(), exact_systems({2, 2, 1, count}));
    ASSERT_TRUE(succeeded(solve(where(), p)));
    const numbers x = p.answer();
    const std::vector<sm::convergence> results = p.results.read();
    for (int item = 0; item < count; ++item) {
      ASSERT_EQ(results[item].info, 0);
      ASSERT_LE(p.given.distance(item, x, p.given.solution), 1e-14);
    }
  }
}

TEST_P(Pcg, ConvergesAtOnceOnAnEmptySystem) {
  for (const auto [n, blocks] : {std::array{3, 0}, {0, 3}}) {
    const placed_systems<double> p(where(), exact_systems({n, blocks, 1, 1}));
    ASSERT_TRUE(succeeded(solve(where(), p)));
    EXPECT_EQ(p.info.read()[0], 0);
    EXPECT_EQ(p.results.read()[0].info, 0);
    EXPECT_EQ(p.results.read()[0].iterations, 0);
  }
}

TEST_P(Pcg, SolvesThePandaInDouble) {
  if (is_repeat(where())) return;
  const placed_systems<double> p(where(), panda_system());
  ASSERT_TRUE(succeeded(solve(where(), p, {1e-9, 0, 200})));
  EXPECT_EQ(p.results.read()[0].info, 0);
  EXPECT_LE(p.given.error(0, p.answer()), 1e-8);
}

TEST_P(Pcg, ReportsTheTrueResidualOfThePandaInFloat) {
  if (is_repeat(where())) return;
  const placed_systems<float, 14> p(where(), panda_system());
  ASSERT_TRUE(succeeded(solve(where(), p, {1e-6, 0, 200})));
  const sm::convergence result = p.results.read()[0];
  const double residual = p.given.distance(0, p.given.times(p.answer()), p.given.B);
  EXPECT_EQ(result.info, 0);
  EXPECT_LE(result.iterations, 135);  // A dense NumPy version takes 123.
  EXPECT_LE(residual, 1e-3 * p.given.norm(0, p.given.B));
  EXPECT_NEAR(result.residual, residual, residual / 2);
  EXPECT_LE(p.given.error(0, p.answer()), 1e-4);

  ASSERT_TRUE(succeeded(solve(where(), p, {1e-3, 0, 200})));  // The conditioning must not hide that the guess is good.
  EXPECT_EQ(p.results.read()[0].iterations, 0);
}

// It is short enough for racecheck.
TEST_P(Pcg, SharesASystemAmongBlocks) {
  if (!where().is_gpu()) GTEST_SKIP() << "The simulator has no clusters.";
  const placed_systems<float, 14> p(where(), exact_systems({14, 130, 1, 1}));
  ASSERT_TRUE(succeeded(solve(where(), p, p.tight())));
  p.expect_solved();
}

// On an H100 these take one block, then clusters, then shared memory for the vectors alone, and then the workspace.
TEST_P(Pcg, SolvesLongHorizons) {
  if (is_repeat(where())) return;
  for (const int blocks : where().is_gpu() ? std::vector{8, 65, 130, 257, 449, 512, 513, 8000} : std::vector{8, 65}) {
    const placed_systems<float, 14> p(where(), exact_systems({14, blocks, 1, 2}));
    ASSERT_TRUE(succeeded(solve(where(), p, p.tight(), p.workspace()))) << blocks;
    p.expect_solved();
  }
}

#ifdef SMALTI_WIDE_TESTS
TEST_P(Pcg, HoldsRowsOfOtherSizes) {
  const auto check = [&](const auto& p) {
    ASSERT_TRUE(succeeded(solve(where(), p)));
    p.expect_solved();
  };
  for (const int blocks : {5, 47, 200}) {
    check(placed_systems<float, 12>(where(), exact_systems({12, blocks, 1, 2})));
    check(placed_systems<double, 19>(where(), exact_systems({19, blocks, 1, 2})));
  }
}
#endif

TEST_P(Pcg, AsksForAWorkspaceWhereSharedMemoryIsTooSmall) {
  if (is_repeat(where())) return;
  const placed_systems<double> p(where(), exact_systems({1, where().is_gpu() ? 50000 : 6000, 1, 1}));
  const auto plain = [&](auto... workspace) {
    return run_on(where(), [&](auto e) {
      return sm::pcg(e, p.A(), sm::no_preconditioner, p.b(), p.x(), workspace..., p.results.data(), p.tight());
    });
  };
  EXPECT_TRUE(refused(plain(), sm::status_code::not_supported, "bytes of shared memory, and"));
  EXPECT_TRUE(p.results.untouched());
  ASSERT_TRUE(succeeded(plain(p.workspace())));
  p.expect_solved();
}

TEST_P(Pcg, StartsFromTheGuessAndStopsWhenTold) {
  const placed_systems<double> p(where(), exact_systems({4, 6, 1, 1}));
  const double norm = p.given.norm(0, p.given.B);
  const auto result_of = [&](sm::stopping stop) {
    EXPECT_TRUE(succeeded(solve(where(), p, stop)));
    const sm::convergence result = p.results.read()[0];
    EXPECT_NEAR(result.residual, p.given.distance(0, p.given.times(p.answer()), p.given.B), 1e-14 * norm);
    return result;
  };
  const sm::convergence capped = result_of({0, 0, 2});
  EXPECT_EQ(capped.info, sm::convergence::out_of_iterations);
  EXPECT_EQ(capped.iterations, 2);
  EXPECT_EQ(result_of({0, 1.01 * capped.residual, 9}).iterations, 0);
  EXPECT_EQ(result_of({1.01 * capped.residual / norm, 0, 9}).iterations, 0);
  EXPECT_EQ(result_of({0, 0.99 * capped.residual, 9}).iterations, 1);
  EXPECT_EQ(result_of({0, 0, 1000}).info, 0);
}

TEST_P(Pcg, DropsAGuessThatIsWorseThanZero) {
  const placed_systems<double> p(where(), exact_systems({3, 4}));
  for (const double wild : {1e3, -1e20, 1e300}) {
    p.guess.write(numbers(p.guess.size(), wild));
    ASSERT_TRUE(succeeded(solve(where(), p)));
    p.expect_solved();
  }
}

TEST_P(Pcg, SolvesForZeroAndAtEveryScale) {
  for (const double scale : {0.0, 0x1p-900, 0x1p900}) {
    systems given = exact_systems({3, 4, 1, 1});
    for (double& element : given.B) element *= scale;
    const placed_systems<double> p(where(), given);
    if (scale == 0) p.guess.write(given.solution);
    ASSERT_TRUE(succeeded(solve(where(), p)));
    EXPECT_EQ(p.results.read()[0].info, 0);
    const numbers x = p.answer();
    for (int i = 0; i < given.rows(); ++i) EXPECT_NEAR(x[i], scale * given.solution[i], scale * 1e-14);
  }
}

// On an H100 the longer horizons take a cluster of each kind. A fault that only one block sees must end them all.
TEST_P(Pcg, KeepsAFailureToItsItem) {
  for (const int blocks : where().is_gpu() ? std::vector{3, 200, 3000} : std::vector{3}) {
    SCOPED_TRACE(blocks);
    systems given = exact_systems({2, blocks, 1, 8});
    const int last = given.rows() - 1;
    given.at(1, 2, 2) = given.at(1, 4, 4) = -1;
    given.at(2, last, last) = infinity;
    given.at(3, 2, 0) = not_a_number;
    given.side(4, last, 0) = infinity;
    given.at(5, last, last - 2) = 100;  // The blocks are positive definite, but the whole is not.
    for (int i = 0; i <= last; ++i) given.side(7, i, 0) = 0;
    const placed_systems<double> p(where(), given);
    ASSERT_TRUE(succeeded(solve(where(), p)));
    const std::vector<sm::convergence> results = p.results.read();
    EXPECT_EQ(p.info.read(), (std::vector{0, 2, blocks, 0, 0, 0, 0, 0}));
    p.expect_solved(0);
    p.expect_solved(6);
    EXPECT_EQ(results[5].info, sm::convergence::not_positive_definite);
    for (const int item : {1, 2, 3, 4, 7}) {
      EXPECT_EQ(results[item].info, item == 7 ? 0 : not_finite);
      EXPECT_EQ(given.norm(item, p.answer()), 0);
    }
  }
}

TEST_P(Pcg, TakesZeroAndWhatIsNotFiniteInFloat) {
  for (const int blocks : where().is_gpu() ? std::vector{3, 130, 600} : std::vector{3}) {
    SCOPED_TRACE(blocks);
    const placed_systems<float, 14> p(where(), hard_systems(14, blocks));
    check_hard_systems(p, [&] { return solve(where(), p, p.tight()); });
  }
}

TEST_P(Pcg, RefusesBadArgumentsBeforeWriting) {
  const placed_systems<double> p(where(), exact_systems({2, 3, 1, 2}));
  const auto call = [&](auto A, auto M, auto x, auto room, sm::stopping stop = {}) {
    return run_on(where(), [&](auto e) { return sm::pcg(e, A, M, p.b(), x, room, p.results.data(), stop); });
  };
  const auto too_deep = sm::block_tridiagonal(p.jacobi(), p.jacobi());
  const auto shared_x = sm::batch(sm::vector(p.guess.data(), 6), 2, 0);
  const sm::status_code invalid = sm::status_code::invalid_problem;
  EXPECT_TRUE(refused(call(too_deep, p.stair(), p.x(), p.workspace()), invalid, "A.lower has 3 slices"));
  EXPECT_TRUE(refused(call(p.A(), too_deep, p.x(), p.workspace()), invalid, "M.lower has 3 slices"));
  EXPECT_TRUE(refused(call(p.A(), p.stair(), p.vectors(p.guess, 5), p.workspace()), invalid, "x is 5 x 1"));
  EXPECT_TRUE(refused(call(p.A(), p.stair(), shared_x, p.workspace()), sm::status_code::invalid_layout, "overlap"));
  EXPECT_TRUE(refused(call(p.A(), p.stair(), p.x(), p.vectors(p.room, 6)), sm::status_code::short_workspace,
                      "pcg: work has 6 elements an item, but needs 34"));
  EXPECT_TRUE(refused(call(p.A(), p.stair(), p.x(), p.workspace(), {std::nan("")}), invalid, "stop"));
  EXPECT_TRUE(p.results.untouched());
}

SMALTI_GPU_SUITE(PcgGraph);

TEST_P(PcgGraph, ReplaysWithNewInputs) {
#ifdef __CUDACC__
  for (const int blocks : {8, 130}) {
    const placed_systems<float, 14> p(where(), exact_systems({14, blocks, 1, 2}));
    p.rhs.write(std::vector<float>(p.rhs.size(), 1));
    const auto build_and_solve = [&](sm::device gpu) {
      EXPECT_TRUE(succeeded(sm::stair(gpu, p.A(), p.stair(), p.info.data())));
      return sm::pcg(gpu, p.A(), p.stair(), p.b(), p.x(), p.results.data(), p.tight());
    };
    ASSERT_TRUE(succeeded(capture_then_replay(build_and_solve, [&] { p.rhs.write(converted<float>(p.given.B)); })));
    p.expect_solved();
  }
#endif
}

SMALTI_EXECUTOR_SUITE(BlockTridiagonal);

TEST_P(BlockTridiagonal, MultipliesEachItemInEveryStorage) {
  const placed_systems<double> p(where(), exact_systems({4, 5, 1, 33}));
  const buffer<double> strips(where(), p.given.strips());
  const buffer<double> x(where(), p.given.solution);
  std::vector<const double*> starts(33);
  for (int item = 0; item < 33; ++item) starts[item] = strips.data() + item * 5 * 48;
  const buffer<const double*> pointers(where(), starts);
  const auto expect_product = [&](auto A) {
    const buffer<double> y(where(), x.size());  // NaN, which beta = 0 must not read
    const auto multiply = [&](double alpha, double beta) {
      return run_on(where(), [&](auto e) { return sm::gemv(e, alpha, A, p.vectors(x, 20), beta, p.vectors(y, 20)); });
    };
    ASSERT_TRUE(succeeded(multiply(2, 0)));
    ASSERT_TRUE(succeeded(multiply(-1, 1)));
    EXPECT_EQ(y.read(), p.given.B);
  };
  expect_product(p.A());
  expect_product(sm::batch(sm::block_tridiagonal_strips<4>(strips.data(), 5), 33));
  expect_product(sm::batch(sm::block_tridiagonal_strips(pointers.data(), 4, 5), 33));
}

TEST_P(BlockTridiagonal, MultipliesEveryItemOfAnyCount) {
  for (const int count : batch_counts(where())) {
    const placed_systems<double> p(where(), exact_systems({2, 2, 1, count}));
    const buffer<double> x(where(), p.given.solution);
    ASSERT_TRUE(
        succeeded(run_on(where(), [&](auto e) { return sm::gemv(e, 1.0, p.A(), p.vectors(x, 4), 0.0, p.x()); })));
    EXPECT_TRUE(p.answer() == p.given.B) << count;
  }
}

}  // namespace
}  // namespace support::by_blocks
