#include <cfloat>
#include <cmath>

#include "range_cases.hpp"
#include "support/orthogonal.hpp"

namespace support {
namespace {

using routine::adjoint_ormqr;
using routine::gels;
using routine::geqrf;
using routine::orgqr;
using routine::ormqr;

const std::vector<extents> shapes{{0, 1, 2}, {3, 1, 0}, {1, 1, 1}, {2, 2, 5}, {9, 3, 4}, {12, 1, 12}};

SMALTI_EXECUTOR_SUITE(Qr);

TEST_P(Qr, FactorsAtRunTimeSizes) {
  const std::vector<subject> all{in_kernel<geqrf, float, sm::thread, any_size>(),
                                 in_kernel<geqrf, complex_float, sm::lanes<4>, any_size, as::padded>(),
                                 in_kernel<geqrf, double, sm::block<>, any_size, as::row_major, as::padded>()};
  check(where(), all, shapes);
  check_at_random(where(), all, 20, 2);
  check_block_shapes(where(), all, {7, 1, 5});
  check_mismatches(where(), all);
  verify(where(), all[0], {260, 1, 130}, {}, 1);
}

TEST_P(Qr, FactorsInRegisters) {
  check(where(), {in_kernel<geqrf, double, sm::thread, size<3, 1, 5>>(),
                  in_kernel<geqrf, complex_double, sm::lanes<8>, size<7, 1, 6>, as::tile>(),
                  in_kernel<geqrf, float, sm::warp, size<40, 1, 3>>(),
                  in_kernel<geqrf, float, sm::block<64>, size<18, 1, 19>, as::tile>()});
}

TEST_P(Qr, ColumnsAtTheEndsOfTheRange) {
  for (const subject& tested : cover<geqrf>::for_input<float, size<2, 1, 1>>() +
                                   std::vector{in_kernel<geqrf, float, sm::lanes<2>, size<2, 1, 1>>()}) {
    EXPECT_FLOAT_EQ(std::abs(check_problem(where(), tested, column({0.75 * FLT_MAX, 1})).operands[0](0)),
                    0.75F * FLT_MAX);
    EXPECT_FLOAT_EQ(check_problem(where(), tested, column({3e-30, 4e-30})).operands[0](0), -5e-30F);
    EXPECT_EQ(check_problem(where(), tested, column({-2, 0})).operands[1](0), 0);  // As LAPACK, it does not reflect.
  }
}

TEST_P(Qr, FormsQ) {
  const subject block = in_kernel<orgqr, complex_float, sm::block<>, any_size>();
  check(where(), {block}, shapes);
  check_block_shapes(where(), {block}, {7, 2, 5});
  check(where(), {in_kernel<orgqr, double, sm::lanes<8>, size<9, 3, 9>, as::tile>(),
                  in_kernel<orgqr, float, sm::thread, size<5, 1, 3>>()});
}

/// Forms the whole Q of a column, beside which lies shared memory that nothing has written.
struct whole_q {
  float* result;

  SMALTI_HOST_DEVICE void operator()() const {
    const sm::thread s;
    const auto Q = sm::matrix(sm::shared_memory<float>(), 2, 2);
    const auto tau = sm::vector(Q.data() + 4, 1);
    Q(0, 0) = 0;
    Q(1, 0) = 2;
    sm::geqrf(s, sm::submatrix(Q, 0, 0, 2, 1), tau);
    sm::orgqr(s, Q, tau);
    sm::copy(s, Q, sm::matrix(result, 2, 2));
  }
};

TEST_P(Qr, ColumnsWithoutAReflectorAreNotRead) {
  const buffer<float> Q(where(), 4);
  ASSERT_TRUE(succeeded(run(where(), {1, 1, 5 * sizeof(float)}, whole_q{Q.data()})));
  EXPECT_EQ(Q.read(), (std::vector<float>{0, -1, -1, 0}));
}

TEST_P(Qr, AppliesQAndItsAdjoint) {
  const std::vector<subject> all{
      in_kernel<ormqr, double, sm::lanes<16>, any_size, as::padded, as::padded, as::transposed>(),
      in_kernel<adjoint_ormqr, complex_float, sm::block<>, any_size>()};
  check(where(), all, shapes);
  check_block_shapes(where(), all, {7, 3, 5});
  check_mismatches(where(), all);
  check(where(), {in_kernel<ormqr, complex_double, sm::lanes<4>, size<6, 3, 4>, as::tile, as::packed, as::tile>(),
                  in_kernel<adjoint_ormqr, float, sm::warp, size<20, 2, 7>>()});
}

TEST_P(Qr, LeastSquaresAndLeastNorm) {
  const std::vector<subject> all{in_kernel<gels, complex_float, unsynced<sm::block<>>, any_size>()};
  check(where(), all, shapes);
  for (const extents shape : {extents{6, 2, 4}, {3, 2, 5}}) check_block_shapes(where(), all, shape);
  check_mismatches(where(), all);
  check(where(), {in_kernel<gels, double, sm::warp, size<14, 1, 6>>()});
}

outcome solved(const executor& where, const subject& tested, const dense& A, const dense& B) {
  outcome found = execute_one(where, tested, {A, filled(std::min(A.rows, A.cols), 1, 0), B});
  EXPECT_EQ(found.result, 0);
  return found;
}

TEST_P(Qr, LeastSquaresAtTheEndsOfTheRange) {
  const auto compare = [&](const subject& tested, extents shape) {
    check_ends_of_range(tested.type, shape,
                        [&](const dense& A, const dense& B) { return solved(where(), tested, A, B).operands[2]; });
  };
  compare(in_kernel<gels, complex_float, unsynced<sm::block<>>, any_size>(), {9, 2, 4});
  compare(in_kernel<gels, complex_float, unsynced<sm::block<>>, any_size>(), {4, 2, 9});
  compare(in_kernel<gels, double, sm::warp, size<14, 1, 6>>(), {14, 1, 6});
  compare(from_host<gels, float, size<6, 2, 13>>(), {6, 2, 13});
}

TEST_P(Qr, LeastSquaresLeavesFactorsAndResidualAtTheirOwnScale) {
  const subject tested = in_kernel<gels, double, sm::warp, size<14, 1, 6>>();
  generator draw(precision::f64, 1);
  const dense A = draw.uniform(14, 6);
  const dense b = draw.uniform(14, 1);
  const problem plain = solved(where(), tested, A, b).operands;
  for (const auto& [a_size, b_size] : {std::pair{0x1p1000, 0x1p1010}, {0x1p-1000, 0x1p-900}, {0x1p-900, 0x1p-1000}}) {
    const problem found = solved(where(), tested, scaled(A, a_size), scaled(b, b_size)).operands;
    const dense factors =
        tabulated(14, 6, [&, by = a_size](int i, int j) { return found[0](i, j) / (i > j ? 1 : by); });
    const dense results = tabulated(14, 1, [&, by = a_size](int i, int) { return found[2](i) * (i < 6 ? by : 1); });
    EXPECT_LT(distance(factors, plain[0]), 1e-14) << a_size;
    EXPECT_LT(distance(scaled(results, 1 / b_size), plain[2]), 1e-14) << a_size;
  }
}

TEST_P(Qr, Batched) {
  const subject factor = from_host<geqrf, float, size<12, 1, 12>>();
  check(where(), {factor, from_host<orgqr, complex_float, size<5, 2, 4>, as::pointers>(),
                  from_host<adjoint_ormqr, double, size<7, 2, 3>>(), from_host<gels, float, size<6, 2, 13>>()});
  check_repeatable(where(), {factor});
}

TEST_P(Qr, BatchedWithRunTimeSizes) {
  const std::vector<subject> all{from_host<geqrf, float, any_size, as::padded>(), from_host<orgqr, double, any_size>(),
                                 from_host<ormqr, float, any_size, as::pointers>(),
                                 from_host<gels, double, any_size>()};
  check(where(), all, {{0, 1, 2}, {3, 1, 0}, {2, 2, 5}, {9, 3, 4}});
  for (const subject& tested : all) {
    verify(where(), tested, {37, 2, 20}, {}, 3);
    if (where().is_gpu()) verify(where(), tested, {300, 2, 210}, {}, 2);  // Too large for shared memory
  }
}

TEST_P(Qr, HostRefusesOperandsThatDoNotFit) {
  const buffer<float> memory(where(), 64);
  float* p = memory.data();
  const auto refuses = [&](const char* words, auto call) {
    return refused(run_on(where(), call), sm::status_code::invalid_problem, words);
  };
  EXPECT_TRUE(refuses("geqrf: tau is 3 x 1, but must be 2 x 1",
                      [&](auto e) { return sm::geqrf(e, sm::matrix<3, 2>(p), sm::vector(p + 9, 3)); }));
  EXPECT_TRUE(
      refuses("orgqr: tau is 3 x 1", [&](auto e) { return sm::orgqr(e, sm::matrix<3, 2>(p), sm::vector(p + 9, 3)); }));
  EXPECT_TRUE(memory.untouched());
}

}  // namespace
}  // namespace support
