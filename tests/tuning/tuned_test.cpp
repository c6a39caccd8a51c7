// That every body of sm::tuned keeps the block's contract.
#include <array>
#include <cmath>

#include "support/covers.hpp"
#include "support/ldlt_routines.hpp"
#include "support/matrix_products.hpp"
#include "support/orthogonal.hpp"

namespace support {
namespace {

using sm::operation;
using sm::detail::tuned_as;

// nvcc's front end has its own evaluator of constant expressions.
static_assert(sm::advise(sm::problem_of<float>(operation::posv, 12)).shared_bytes > 0);

/// In blocks of every shape, some of them too small for the body.
void check_as_block(const executor& where, const std::vector<subject>& subjects) {
  check(where, subjects);
  check_block_shapes(where, subjects, {});
}

SMALTI_EXECUTOR_SUITE(Tuned);

TEST_P(Tuned, Products) {
  check_as_block(where(), {in_kernel<routine::dot, float, tuned_as<32>, size<40>>(),
                           in_kernel<routine::gemv, double, tuned_as<8>, size<6, 1, 6>>(),
                           in_kernel<routine::gemm, float, unsynced<tuned_as<32>>, size<6, 6, 6>>(),
                           in_kernel<routine::syrk, double, tuned_as<1>, size<3, 3, 3>>(),
                           in_kernel<routine::syr2k, float, tuned_as<16>, size<4, 4, 4>>()});
}

TEST_P(Tuned, Solvers) {
  check_as_block(where(), {in_kernel<routine::potrf, double, tuned_as<4>, size<4>>(),
                           in_kernel<routine::trsv, float, tuned_as<32>, size<7>, as::lower>(),
                           in_kernel<routine::posv, float, unsynced<tuned_as<1>>, size<6, 1>, as::upper>(),
                           in_kernel<routine::gesv, double, tuned_as<8>, size<6, 1>, as::packed, as::raw>(),
                           in_kernel<routine::ldlt, float, tuned_as<32>, size<7>>(),
                           in_kernel<routine::ldlt_solve, double, tuned_as<2>, size<4, 1>>()});
}

TEST_P(Tuned, ByTheTable) {
  check_as_block(where(), {in_kernel<routine::dot, double, sm::tuned, size<12>>(),
                           in_kernel<routine::posv, float, sm::tuned, size<14, 1>>(),
                           in_kernel<routine::gesv, float, unsynced<sm::tuned>, size<6, 1>>(),
                           in_kernel<routine::unpivoted_ldlt, double, sm::tuned, size<6>>()});
}

TEST_P(Tuned, WhatIsNotMeasuredHasTheBitsOfTheBlock) {
  const dense A = by_rows({{4, 1, 0.3}, {1, 5, 0.7}, {0.3, 0.7, 6}});
  const problem given{A, by_rows({{1, 2}, {3, 4}, {5, 6}})};
  EXPECT_EQ(execute_one(where(), in_kernel<routine::posv, float, sm::tuned, size<3, 2>>(), given).operands,
            execute_one(where(), in_kernel<routine::posv, float, sm::block<>, size<3, 2>>(), given).operands);
  const subject run_time = in_kernel<routine::gesv, double, sm::tuned, any_size>();
  check(where(), {run_time, in_kernel<routine::nrm2, float, sm::tuned, any_size>()}, {{5, 2}});
  check_mismatches(where(), {run_time});
}

TEST_P(Tuned, RoutinesThatTheTableLacks) {
  const std::vector<subject> all{in_kernel<routine::trsm, float, sm::tuned, size<4, 2>, as::upper>(),
                                 in_kernel<routine::trmm, double, sm::tuned, any_size, as::lower>(),
                                 in_kernel<routine::symm, float, sm::tuned, any_size>(),
                                 in_kernel<routine::potrs, double, sm::tuned, any_size>(),
                                 in_kernel<routine::getrf, float, unsynced<sm::tuned>, any_size>(),
                                 in_kernel<routine::getrs, double, sm::tuned, any_size>(),
                                 in_kernel<routine::geqrf, double, sm::tuned, any_size>(),
                                 in_kernel<routine::gels, float, sm::tuned, any_size>(),
                                 in_kernel<routine::syev, float, sm::tuned, any_size>(),
                                 in_kernel<routine::gesvd, double, sm::tuned, any_size>()};
  check(where(), all, {{4, 2, 3}});
  check_block_shapes(where(), all, {3, 2, 2});
  check_mismatches(where(), all);
}

#ifdef SMALTI_WIDE_TESTS
TEST_P(Tuned, RoutinesThatTheTableLacksAtStaticSizes) {
  check_as_block(where(), {in_kernel<routine::potrs, float, sm::tuned, size<6>>(),
                           in_kernel<routine::getrf, double, sm::tuned, size<4, 4>>(),
                           in_kernel<routine::getrs, float, sm::tuned, size<6>>(),
                           in_kernel<routine::geqrf, float, sm::tuned, size<4, 1, 4>>(),
                           in_kernel<routine::gels, double, sm::tuned, size<4, 1, 4>>(),
                           in_kernel<routine::syev, double, sm::tuned, size<3>>(),
                           in_kernel<routine::gesvd, float, sm::tuned, size<3, 1, 3>>()});
}
#endif

/// The shares of a 3 x 3 matrix's eigenvalues, as every member sees them. Its data is A, w, V and the shares.
template <class Scope>
struct eigenvalue_shares {
  double* data;
  double* seen;

  SMALTI_HOST_DEVICE void operator()() const {
    const auto w = sm::vector<3>(data + 9);
    const auto shares = sm::vector<3>(data + 21);
    const int info = sm::eig3(Scope{}, sm::matrix<3, 3>(data), w, sm::matrix<3, 3>(data + 12));
    sm::softmax(Scope{}, w, shares);
    seen[Scope{}.rank()] = info + shares.load(2, 0);
  }
};

template <class Scope>
void check_shares(const executor& where) {
  for (const int threads : {1, 5, 70}) {
    std::vector<double> start{2, 1, 0, 1, 2, 0, 0, 0, 2};  // Its eigenvalues are 1, 2 and 3.
    start.resize(24);
    const buffer<double> data(where, start);
    const buffer<double> seen(where, threads);
    ASSERT_TRUE(succeeded(run(where, {1, threads}, eigenvalue_shares<Scope>{data.data(), seen.data()})));
    for (const double share : seen.read()) EXPECT_NEAR(share, 1 / (1 + std::exp(-1) + std::exp(-2)), 1e-14);
  }
}

TEST_P(Tuned, Eig3AndSoftmax) {
  check_shares<tuned_as<1>>(where());
  check_shares<tuned_as<8>>(where());
  check_shares<sm::tuned>(where());
}

template <operation Op, class... Arguments>
constexpr int lanes_of(const Arguments&... /*arguments*/) {
  return sm::detail::lanes_for<Op, const Arguments&...>(sm::tuned{});
}

template <int N, class T>
void check_lookups() {
  T* const p = nullptr;
  int* const pivots = nullptr;
  const auto A = sm::matrix<N, N>(p);
  const auto x = sm::vector<N>(p);
  const auto listed = [](operation op) { return sm::tuned_lanes(sm::problem_of<T>(op, N)); };
  EXPECT_EQ(lanes_of<operation::dot>(x, x), listed(operation::dot));
  EXPECT_EQ(lanes_of<operation::gemv>(T(1), A, x, T(0), x), listed(operation::gemv));
  EXPECT_EQ(lanes_of<operation::gemm>(T(1), A, sm::transposed(A), T(0), A), listed(operation::gemm));
  EXPECT_EQ(lanes_of<operation::syrk>(T(1), A, T(0), A), listed(operation::syrk));
  EXPECT_EQ(lanes_of<operation::trsv>(sm::lower(A), x), listed(operation::trsv));
  EXPECT_EQ(lanes_of<operation::posv>(A, x, sm::diagonal_shift{1}), listed(operation::posv));
  EXPECT_EQ(lanes_of<operation::gesv>(A, pivots, x), listed(operation::gesv));
  EXPECT_EQ(lanes_of<operation::gesv>(A, sm::vector<N>(pivots), x), listed(operation::gesv));
  EXPECT_EQ(lanes_of<operation::ldlt>(A, pivots), listed(operation::ldlt));
  EXPECT_EQ(lanes_of<operation::ldlt>(A, sm::no_pivoting), listed(operation::ldlt_no_pivoting));
  EXPECT_EQ(lanes_of<operation::ldlt_solve>(A, sm::no_pivoting, x), listed(operation::ldlt_solve_no_pivoting));

  EXPECT_EQ(lanes_of<operation::gesv>(A, sm::no_pivoting, x), 0);
  EXPECT_EQ(lanes_of<operation::posv>(A, A), 0);
  EXPECT_EQ(lanes_of<operation::gemm>(T(1), A, x, T(0), x), 0);
  EXPECT_EQ(lanes_of<operation::dot>(x, sm::vector(p, N)), 0);
}

TEST(TunedLanes, MayPassTheAnswerOfEig3ThroughTheScratch) {
  EXPECT_EQ(sm::requirements_of<float>(operation::eig3, sm::tuned{}, 3).scratch_bytes, 2048);
  EXPECT_EQ(sm::requirements_of<float>(operation::eig3, sm::block{}, 3).scratch_bytes, 0);
}

TEST(TunedLanes, AreTheSameForACallAndForTheQuery) {
  check_lookups<3, float>();
  check_lookups<5, float>();
  check_lookups<8, double>();
  check_lookups<16, float>();
  check_lookups<32, double>();
  check_lookups<4, complex_float>();
}

}  // namespace
}  // namespace support
