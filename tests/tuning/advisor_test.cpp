// That the advisor's plan is what each host call launches. The launches are recorded, and never run.
#include <gtest/gtest.h>

#include <vector>

#include <smalti/host.hpp>

namespace {

namespace sm = smalti;
using sm::operation;

struct recorder {
  using executor_tag = void;

  sm::launch_config* last;
  sm::regime regime;
};

template <class Kernel>
sm::status launch(recorder where, const sm::launch_config& config, Kernel /*kernel*/) {
  *where.last = config;
  return {};
}

/// Batches of any static shape. No element is ever touched.
template <class T>
struct batches {
  using real = sm::detail::real_of<T>;

  sm::index_t count;
  T* data;
  int* integers;

  template <int Rows, int Cols = Rows>
  auto matrix() const {
    return sm::batch(sm::matrix<Rows, Cols>(data), count);
  }

  template <int N>
  auto triangle() const {
    return sm::batch(sm::lower(sm::matrix<N, N>(data)), count);
  }

  template <int N, class Element = T>
  auto vector() const {
    return sm::batch(sm::vector<N>(reinterpret_cast<Element*>(data)), count);
  }
};

void expect_launch(const sm::launch_config& launched, const sm::plan& advice, sm::index_t count) {
  EXPECT_EQ(launched.block.x, advice.block_threads);
  EXPECT_EQ(launched.grid.x,
            sm::detail::ceil_div<sm::index_t>(count, advice.problems_per_block) * advice.blocks_per_problem);
  EXPECT_EQ(launched.shared_bytes, advice.shared_bytes);
  EXPECT_EQ(advice.lanes * advice.problems_per_block, advice.block_threads);
  EXPECT_FALSE(advice.uses_vendor());
}

template <class T, class Call>
void check(operation op, int rows, int cols, int sides, Call call) {
  const sm::problem p = sm::problem_of<T>(op, rows, cols, sides);
  alignas(16) T element{};
  int integer = 0;
  for (const sm::index_t count : {1, 32, 33, 256, 257, 5000}) {
    for (const sm::regime pinned : {sm::regime::by_count, sm::regime::few, sm::regime::full}) {
      SCOPED_TRACE(testing::Message() << count << " of " << sm::explain(p, count) << "in regime "
                                      << static_cast<int>(pinned));
      sm::launch_config launched{};
      const sm::status status = call(recorder{&launched, pinned}, batches<T>{count, &element, &integer});
      ASSERT_TRUE(status.ok()) << status.message();
      expect_launch(launched, pinned == sm::regime::by_count ? sm::advise(p, count) : sm::advise(p, pinned), count);
    }
  }
}

// In `arguments`, M(r, c), L(n), V(n) and W(n) are matrices, triangles, vectors and real vectors.
#define M(...) x.template matrix<__VA_ARGS__>()
#define L(n) x.template triangle<n>()
#define V(n) x.template vector<n>()
#define W(n) x.template vector<n, typename decltype(x)::real>()
#define CHECK_AS(op, routine, rows, cols, sides, ...) \
  check<T>(operation::op, rows, cols, sides, [](auto where, auto x) { return sm::routine(where, __VA_ARGS__); })
#define CHECK(routine, ...) CHECK_AS(routine, routine, __VA_ARGS__)

template <class T, int N>
void check_products() {
  if constexpr (N <= 128) CHECK(gemm, N, 0, 0, T(1), M(N), M(N), T(0), M(N));
  CHECK(syrk, N, 0, 0, T(1), M(N), T(0), M(N));
  CHECK(syr2k, N, 0, 0, T(1), M(N), M(N), T(0), M(N));
}

template <class T, int N>
void check_measured() {
  check_products<T, N>();
  CHECK(dot, N, 0, 0, V(N), V(N), x.data);
  CHECK(softmax, N, 0, 0, V(N), V(N));
  CHECK(gemv, N, 0, 0, T(1), M(N), V(N), T(0), V(N));
  CHECK(trsv, N, 0, 0, L(N), V(N));
  CHECK(potrf, N, 0, 0, M(N), x.integers);
  CHECK(posv, N, 0, 0, M(N), V(N), x.integers);
  CHECK(gesv, N, 0, 0, M(N), x.integers, V(N), x.integers);
  CHECK_AS(getrf_no_pivoting, getrf, N, 0, 0, M(N), sm::no_pivoting, x.integers);
  CHECK_AS(gesv_no_pivoting, gesv, N, 0, 0, M(N), sm::no_pivoting, V(N), x.integers);
  CHECK(ldlt, N, 0, 0, M(N), x.integers, x.integers);
  CHECK(ldlt_solve, N, 0, 0, M(N), x.integers, V(N), x.integers);
  CHECK_AS(ldlt_no_pivoting, ldlt, N, 0, 0, M(N), sm::no_pivoting, x.integers);
  CHECK_AS(ldlt_solve_no_pivoting, ldlt_solve, N, 0, 0, M(N), sm::no_pivoting, V(N), x.integers);
}

TEST(Advisor, SaysWhatTheMeasuredRoutinesLaunch) {
  check_measured<float, 6>();
  check_measured<double, 20>();
  check_measured<float, 48>();
}

TEST(Advisor, SaysWhatLargeProblemsLaunch) {
  check_measured<float, 300>();
  EXPECT_EQ(sm::advise(sm::problem_of<float>(operation::gemm, 129)).scope, sm::scope_kind::device);
  EXPECT_NE(sm::explain(sm::problem_of<float>(operation::gemm, 129)).find("sm::plan_gemm"), std::string::npos);
  check_products<float, 128>();
  check_products<double, 96>();
  check_products<sm::complex<float>, 70>();
  using T = double;
  CHECK(gemm, 8, 500, 4, 1, M(8, 500), M(500, 4), 0, M(8, 4));
  CHECK(gemm, 200, 9, 20, 1, M(200, 9), M(9, 20), 0, M(200, 20));
  CHECK(symm, 130, 0, 70, 1, M(130), M(130, 70), 0, M(130, 70));
  CHECK(potrs, 32, 0, 0, M(32), V(32));
  CHECK(trsm, 64, 0, 64, 1, L(64), M(64));
  CHECK(trmm, 100, 0, 130, 1, L(100), M(100, 130));
  CHECK(axpy, 70000, 0, 0, 1, V(70000), V(70000));
}

TEST(Panels, EveryLayoutFitsTheSharedMemoryOfTheSmallestGpu) {
  double element = 0;
  const auto A = sm::batch(sm::matrix<96, 96, sm::layout::row_major>(&element), 1);
  const auto B = sm::batch(sm::matrix<96, 96>(&element), 1);
  sm::launch_config launched{};
  ASSERT_TRUE(sm::gemm(recorder{&launched, sm::regime::full}, 1, A, B, 0, B).ok());
  EXPECT_LE(launched.shared_bytes, 64 * 1024);
  ASSERT_TRUE(sm::gemm(recorder{&launched, sm::regime::full}, 1, A, A, 0, A).ok());
  EXPECT_LE(launched.shared_bytes, 64 * 1024);
}

TEST(Advisor, SaysWhatTheOtherFactorisationsLaunch) {
  using T = sm::complex<float>;
  CHECK(potrs, 7, 0, 3, M(7), M(7, 3));
  CHECK(posv, 7, 0, 3, M(7), M(7, 3), x.integers);
  CHECK(potri, 7, 0, 0, M(7), x.integers);
  CHECK(cholesky_update, 7, 0, 0, M(7), V(7), x.integers);
  CHECK(getrf, 9, 5, 0, M(9, 5), x.integers, x.integers);
  CHECK(getrs, 7, 0, 3, M(7), x.integers, M(7, 3));
  CHECK(laswp, 9, 5, 0, M(9, 5), x.integers);
  CHECK(det, 7, 0, 0, M(7), x.integers, x.data);
  CHECK(inverse, 12, 0, 0, M(12), M(12), x.integers);
  CHECK(trsm, 7, 0, 3, T(1), L(7), M(7, 3));
  CHECK(trmm, 7, 0, 3, T(1), L(7), M(7, 3));
  CHECK(geqrf, 9, 5, 0, M(9, 5), V(5));
  CHECK(orgqr, 9, 5, 0, M(9, 5), V(5));
  CHECK(ormqr, 9, 5, 3, M(9, 5), V(5), M(9, 3));
  CHECK(gels, 5, 9, 3, M(5, 9), V(5), M(9, 3), x.integers);
  CHECK(heev, 7, 0, 0, M(7), W(7), M(7), x.integers);
  CHECK(gesvd, 9, 5, 0, M(9, 5), M(9, 5), W(5), M(5), x.integers);
}

TEST(Advisor, WidensATeamWhoseKernelWouldCompileSlowly) {
  const auto lanes = [](sm::problem p) { return sm::advise(p).lanes; };
  EXPECT_EQ(lanes(sm::problem_of<double>(operation::potrf, 64)), 32);
  EXPECT_EQ(lanes(sm::problem_of<sm::complex<float>>(operation::potrf, 64)), 64);
  EXPECT_EQ(lanes(sm::problem_of<float>(operation::potrf, 96)), 32);
  EXPECT_EQ(lanes(sm::problem_of<float>(operation::potri, 96)), 64);
  EXPECT_EQ(lanes(sm::problem_of<float>(operation::posv, 192)), 256);
  EXPECT_EQ(lanes(sm::problem_of<float>(operation::gesv, 64, 64, 64)), 128);
}

TEST(Advisor, PlansLuWithoutPivotsApart) {
  const auto lanes = [](operation op) { return sm::advise(sm::problem_of<float>(op, 64)).lanes; };
  EXPECT_EQ(lanes(operation::getrf), 64);
  EXPECT_EQ(lanes(operation::getrf_no_pivoting), 32);
}

TEST(Advisor, SpreadsTwentyFourFloatsOnlyIfTheyAreReadAndWritten) {
  const auto lanes = [](operation op) { return sm::advise(sm::problem_of<float>(op, 24)).lanes; };
  EXPECT_EQ(lanes(operation::axpy), 8);
  for (const operation op : {operation::iamax, operation::logsumexp, operation::fill}) EXPECT_EQ(lanes(op), 2);
}

TEST(Advisor, StagesWholeSectorsForASubstitutionOfOddOrder) {
  for (const operation op : {operation::trsv, operation::potrs, operation::getrs}) {
    const sm::plan singles = sm::advise(sm::problem_of<float>(op, 37));
    const sm::plan doubles = sm::advise(sm::problem_of<double>(op, 37));
    EXPECT_EQ(singles.problems_per_block, 8);
    EXPECT_EQ(doubles.problems_per_block, 4);
    EXPECT_GT(singles.shared_bytes, 8 * 37 * 37 * 4);
    EXPECT_GT(doubles.shared_bytes, 4 * 37 * 37 * 8);
  }
}

TEST(Advisor, GivesAFloatSymmPanelsOnlyInAFullBatch) {
  const sm::problem symm = sm::problem_of<float>(operation::symm, 48);
  EXPECT_EQ(sm::advise(symm).lanes, 96);
  EXPECT_EQ(sm::advise(symm, 64).lanes, 256);
}

TEST(Advisor, CutsAWideTrmmIntoPiecesOfWholeColumns) {
  const auto blocks = [](int n, int sides) {
    return sm::advise(sm::problem_of<double>(operation::trmm, n, n, sides)).blocks_per_problem;
  };
  EXPECT_EQ(blocks(128, 640), 10);
  EXPECT_EQ(blocks(129, 640), 1);
}

TEST(Advisor, GivesEachRowOfALargeEigenproblemAThread) {
  EXPECT_EQ(sm::advise(sm::problem_of<double>(operation::syev, 128)).lanes, 128);
}

TEST(Advisor, StagesTheFiveOperandsOfASmallPolar) {
  for (int n = 2; n <= 8; ++n)
    EXPECT_GT(sm::advise(sm::problem_of<float>(sm::operation::polar, n)).shared_bytes, 0) << n;
}

TEST(Advisor, GivesGelsyAGridThatHoldsAAndTheTransposeOfR) {
  for (const int bytes : {4, 8}) {
    for (int m = 1; m <= 256; m += 3) {
      for (int n = 1; n <= 256; n += 3) {
        const sm::problem p{sm::operation::gelsy, m, n, 1, bytes, false};
        const auto plan = sm::detail::built_in_plan(p, sm::detail::many_problems);
        if (plan.rows == 0) continue;
        const auto registers = [&](int rows, int cols) {
          return (rows + plan.rows - 1) / plan.rows * ((cols + plan.cols - 1) / plan.cols) * bytes / 4;
        };
        ASSERT_LE(registers(m, n), 170) << m << " x " << n;
        ASSERT_LE(registers(n, std::min(m, n)), 170) << m << " x " << n;
      }
    }
  }
}

TEST(Advisor, SaysWhatTheRestLaunch) {
  using T = float;
  CHECK(geqp3, 9, 5, 0, M(9, 5), x.integers, V(5), x.integers);
  CHECK(gelsy, 9, 5, 3, M(9, 5), x.integers, V(5), M(9, 3), x.integers, x.integers);
  CHECK(project_psd, 7, 0, 0, M(7), V(7), M(7), x.integers);
  CHECK(polar, 9, 5, 0, M(9, 5), M(5), M(9, 5), V(5), M(5), x.integers);
  CHECK(inertia, 7, 0, 0, M(7), x.integers, reinterpret_cast<sm::eigenvalue_signs*>(x.data));
  CHECK(eig3, 3, 0, 0, M(3), V(3), M(3), x.integers);
  CHECK(svd2, 2, 0, 0, M(2), M(2), V(2), M(2), x.integers);
  CHECK(closest_rotation, 3, 0, 0, M(3), M(3), x.integers);
  CHECK(gemv, 9, 5, 0, 1, M(9, 5), V(5), 0, V(9));
  CHECK(symv, 7, 0, 0, 1, M(7), V(7), 0, V(7));
  CHECK(trmv, 7, 0, 0, L(7), V(7));
  CHECK(ger, 9, 5, 0, 1, V(9), V(5), M(9, 5));
  CHECK(syr, 7, 0, 0, 1, V(7), M(7));
  CHECK(axpy, 9, 5, 0, 1, M(9, 5), M(9, 5));
  CHECK(scal, 40, 0, 0, 1, V(40));
  CHECK(swap, 40, 0, 0, V(40), V(40));
  CHECK(nrm2, 40, 0, 0, V(40), x.data);
  CHECK(scale_rows, 9, 5, 0, V(9), M(9, 5));
  CHECK(transpose, 9, 5, 0, M(9, 5), M(5, 9));
  CHECK(symmetrize, 7, 0, 0, M(7));
}

TEST(Advisor, PadsWhatIsReadAlongItsRowsToo) {
  using T = float;
  CHECK(symv, 32, 0, 0, 1, M(32), V(32), 0, V(32));
  CHECK(transpose, 32, 40, 0, M(32, 40), M(40, 32));
  CHECK(symmetrize, 32, 0, 0, M(32));
  const auto bytes = [](operation op) { return sm::advise(sm::problem_of<T>(op, 64, 64)).shared_bytes; };
  EXPECT_GT(bytes(operation::symv), bytes(operation::gemv));
  EXPECT_GT(bytes(operation::transpose), bytes(operation::copy));
  EXPECT_GT(bytes(operation::symmetrize), bytes(operation::scal));
}

}  // namespace
