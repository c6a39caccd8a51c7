// The block-tridiagonal product, the preconditioners and pcg inside a kernel, at every scope.
#include "structured/pcg_systems.hpp"

namespace support::by_blocks {
namespace {

/// Makes b from the solution if asked, and solves for it. Each member in turn reports, so all must have the result.
template <class Scope, class Matrices, class Vectors>
struct multiply_and_solve {
  static constexpr int max_threads = Scope::static_size == sm::dynamic ? 1024 : 128;

  Matrices A, M;
  Vectors solution, b, x, workspace;
  sm::convergence* results;
  sm::stopping stop;
  bool makes_b;

  SMALTI_HOST_DEVICE void operator()() const {
    const Scope s{};
    const sm::index_t item = sm::problem_index(s);
    if (item >= A.count) return;
    sm::convergence result{makes_b ? sm::gemv(s, 1, A[item], solution[item], 0, b[item]) : 0};
    if (result.info == 0) result.info = sm::stair(s, A[item], M[item]);
    if (result.info == 0) result = sm::pcg(s, A[item], M[item], b[item], x[item], workspace[item], stop);
    if (s.rank() == (item % 2 == 0 ? s.size() - 1 : 0)) results[item] = result;
  }
};

/// The last of three items has a block that is not positive definite.
template <class Scope, class T, int N = sm::dynamic>
void check_scope(const executor& where, sm::dims shape, int n, int blocks) {
  SCOPED_TRACE(testing::Message() << shape.count() << " threads, " << blocks << " blocks of " << n);
  systems given = exact_systems({n, blocks, 1, 3});
  given.diagonal.back() = -1;
  const placed_systems<T, N> p(where, given);
  const buffer<T> solution(where, converted<T>(given.solution));
  const buffer<T> b(where, given.B.size());
  const multiply_and_solve<Scope, decltype(p.A()), decltype(p.b())> kernel{p.A(),
                                                                           p.stair(),
                                                                           p.vectors(solution, given.rows()),
                                                                           p.vectors(b, given.rows()),
                                                                           p.x(),
                                                                           p.workspace(),
                                                                           p.results.data(),
                                                                           p.tight(),
                                                                           true};
  ASSERT_TRUE(succeeded(run(where, {Scope::is_block ? 3 : 1, shape}, kernel)));
  EXPECT_EQ(given.distance(0, converted<double>(b.read()), given.B), 0);
  p.expect_solved(0);
  p.expect_solved(1);
  EXPECT_EQ(p.results.read()[2].info, blocks);
}

template <class Scope, class T, int N = sm::dynamic>
void check_hard_cases(const executor& where, int threads, int n, int blocks) {
  SCOPED_TRACE(testing::Message() << threads << " threads, " << blocks << " blocks of " << n);
  const placed_systems<T, N> p(where, hard_systems(n, blocks));
  const multiply_and_solve<Scope, decltype(p.A()), decltype(p.b())> kernel{
      p.A(), p.stair(), p.b(), p.b(), p.x(), p.workspace(), p.results.data(), p.tight(), false};
  check_hard_systems(p, [&] { return run(where, {p.given.count, threads}, kernel); });
}

/// Multiplies the solution by A, and apart from that solves for b with block Jacobi.
template <class Scope, class Strips, class Tensors, class Vectors>
struct jacobi_on_strips {
  static constexpr int max_threads = Scope::is_block ? 1024 : 64;

  Strips A;
  Tensors J;
  Vectors solution, product, b, x, workspace;
  sm::convergence* results;
  sm::stopping stop;

  SMALTI_HOST_DEVICE void operator()() const {
    const Scope s{};
    const sm::index_t item = sm::problem_index(s);
    if (item >= b.count) return;
    sm::convergence result{sm::gemv(s, 1, A[item], solution[item], 0, product[item])};
    if (result.info == 0) result.info = sm::block_jacobi(s, A[item], J[item]);
    if (result.info == 0) result = sm::pcg(s, A[item], J[item], b[item], x[item], workspace[item], stop);
    if (s.rank() == (item % 2 == 0 ? s.size() - 1 : 0)) results[item] = result;
  }
};

template <class Scope>
void check_strips(const executor& where, sm::dims shape, int n, int blocks) {
  SCOPED_TRACE(testing::Message() << shape.count() << " threads, " << blocks << " blocks of " << n);
  const placed_systems<float> p(where, hard_systems(n, blocks));
  const systems& given = p.given;
  const buffer<float> strips(where, converted<float>(given.strips()));
  const buffer<float> solution(where, converted<float>(given.solution));
  const buffer<float> products(where, given.B.size());
  const auto A = sm::batch(sm::block_tridiagonal_strips(strips.data(), n, blocks), given.count);
  const jacobi_on_strips<Scope, std::decay_t<decltype(A)>, decltype(p.jacobi()), decltype(p.b())> kernel{
      A,
      p.jacobi(),
      p.vectors(solution, given.rows()),
      p.vectors(products, given.rows()),
      p.b(),
      p.x(),
      p.workspace(),
      p.results.data(),
      p.tight()};
  check_hard_systems(p, [&] { return run(where, {given.count, shape}, kernel); });
  for (const int item : {0, 5}) EXPECT_EQ(given.distance(item, converted<double>(products.read()), given.B), 0);

  const numbers inverses = converted<double>(p.m_diagonal.read());
  for (int k = 0; k < given.count * blocks; ++k) {
    const auto block = [&](const numbers& all) {
      return tabulated(n, n, [&](int i, int j) { return all[given.in_block(k, i, j)]; });
    };
    EXPECT_LE(distance(product(block(given.diagonal), block(inverses)), identity(n)), 16 * p.epsilon) << "block " << k;
  }
}

SMALTI_EXECUTOR_SUITE(PcgScopes);

TEST_P(PcgScopes, Thread) { check_scope<sm::thread, double>(where(), 3, 3, 5); }

TEST_P(PcgScopes, Lanes) { check_scope<sm::lanes<8>, double>(where(), 32, 5, 3); }

TEST_P(PcgScopes, BlockOfAnyShape) {
  for (const sm::dims shape : {sm::dims(1), {31}, {33}, {96}, {8, 5}, {4, 3, 3}}) {
    check_scope<sm::block<>, double>(where(), shape, 3, 13);
  }
  check_scope<sm::block<>, double>(where(), 1024, 1, 2);
}

// The first horizon fits the registers, with rows of padding, and the second does not.
TEST_P(PcgScopes, BlockOfKnownSize) {
  for (const int blocks : {20, 21}) check_scope<sm::block<40>, float, 3>(where(), 40, 3, blocks);
}

TEST_P(PcgScopes, TakeZeroAndWhatIsNotFinite) {
  check_hard_cases<sm::thread, double>(where(), 3, 3, 5);
  check_hard_cases<sm::lanes<8>, double>(where(), 32, 5, 3);
  check_hard_cases<sm::block<>, double>(where(), 33, 3, 13);
  for (const int blocks : {20, 21}) check_hard_cases<sm::block<40>, float, 3>(where(), 40, 3, blocks);
}

TEST_P(PcgScopes, BlockJacobiOnStripsInFloat) {
  check_strips<sm::warp>(where(), 64, 5, 8);
  for (const sm::dims shape : {sm::dims(1), {33}, {4, 3, 3}}) check_strips<sm::block<>>(where(), shape, 3, 13);
}

#ifdef SMALTI_WIDE_TESTS
TEST_P(PcgScopes, OtherScopesAndSizes) {
  check_scope<sm::warp, float, 14>(where(), 96, 14, 5);
  check_scope<sm::lanes<2>, float, 4>(where(), 32, 4, 5);
  check_scope<sm::tuned, float, 14>(where(), 1024, 14, 5);
  check_scope<sm::block<128>, double, 12>(where(), 128, 12, 8);
  check_scope<sm::block<64>, float, 18>(where(), 64, 18, 3);
  check_hard_cases<sm::warp, float, 14>(where(), 96, 14, 5);
  check_strips<sm::thread>(where(), 3, 3, 5);
  check_strips<sm::lanes<4>>(where(), 32, 5, 3);
}
#endif

TEST(PcgSerial, GainsFromEachPreconditionerInStrips) {
  const systems given = panda_system();
  const numbers strips = given.strips();
  numbers inverses(given.diagonal.size());
  numbers stair(strips.size(), std::nan(""));
  numbers room(sm::pcg_workspace(14, 64));
  const sm::thread s{};
  const auto A = sm::block_tridiagonal_strips(strips.data(), 14, 64);
  const auto J = sm::tensor(inverses.data(), 14, 14, 64);
  const auto M = sm::block_tridiagonal_strips(stair.data(), 14, 64);
  const auto iterations_with = [&](auto preconditioner) {
    numbers x(896);
    const sm::convergence result = sm::pcg(s, A, preconditioner, sm::vector(given.B.data(), 896),
                                           sm::vector(x.data(), 896), sm::vector(room.data(), room.size()), {1e-10});
    EXPECT_EQ(result.info, 0);
    EXPECT_LE(given.error(0, x), 1e-8);
    return result.iterations;
  };
  ASSERT_EQ(sm::block_jacobi(s, A, J), 0);
  ASSERT_EQ(sm::stair(s, A, M), 0);
  EXPECT_NEAR(iterations_with(J), 304, 10);  // The counts of a dense NumPy version
  EXPECT_NEAR(iterations_with(M), 153, 5);
}

TEST(PcgSerial, NamesTheBadArgument) {
  numbers memory(100);
  const sm::thread s{};
  const auto blocks = [&](int depth) { return sm::tensor(memory.data(), 2, 2, depth); };
  const auto vector = [&](int size) { return sm::vector(memory.data(), size); };
  const auto A = sm::block_tridiagonal(blocks(3), blocks(2));
  const auto too_deep = sm::block_tridiagonal(blocks(3), blocks(3));
  EXPECT_EQ(sm::stair(s, too_deep, A), -1);
  EXPECT_EQ(sm::stair(s, A, too_deep), -2);
  EXPECT_EQ(sm::gemv(s, 1, too_deep, vector(6), 0, vector(6)), -2);
  EXPECT_EQ(sm::pcg(s, too_deep, A, vector(6), vector(6), vector(34)).info, -1);
  EXPECT_EQ(sm::pcg(s, A, too_deep, vector(6), vector(6), vector(34)).info, -2);
  EXPECT_EQ(sm::pcg(s, A, A, vector(5), vector(6), vector(34)).info, -3);
  EXPECT_EQ(sm::pcg(s, A, A, vector(6), vector(7), vector(34)).info, -4);
  EXPECT_EQ(sm::pcg(s, A, A, vector(6), vector(6), vector(33)).info, -5);
  EXPECT_EQ(sm::pcg(s, A, A, vector(6), vector(6), vector(34), {0, -1}).info, -6);
}

TEST(BlockTridiagonalView, KeepsTheThreePartsApart) {
  const double diagonal[] = {1, 2, 3};
  const double lower[] = {10, 20};
  const double upper[] = {100, 200};
  const double x[] = {1, 2, 3};
  numbers y(3);
  const auto A =
      sm::block_tridiagonal(sm::tensor<1, 1, 3>(diagonal), sm::tensor<1, 1, 2>(lower), sm::tensor<1, 1, 2>(upper));
  EXPECT_EQ(sm::gemv(sm::thread{}, 1, A, sm::vector(x, 3), 0, sm::vector(y.data(), 3)), 0);
  EXPECT_EQ(y, (numbers{201, 614, 49}));
  EXPECT_EQ(
      sm::gemv(sm::thread{}, 0, A, sm::vector(static_cast<const double*>(nullptr), 3), 2, sm::vector(y.data(), 3)), 0);
  EXPECT_EQ(y, (numbers{402, 1228, 98}));
  EXPECT_EQ(sm::gemv(sm::thread{}, 1, A, sm::vector(x, 2), 0, sm::vector(y.data(), 3)), -3);
  EXPECT_EQ(sm::gemv(sm::thread{}, 1, A, sm::vector(x, 3), 0, sm::vector(y.data(), 2)), -5);
}

}  // namespace
}  // namespace support::by_blocks
