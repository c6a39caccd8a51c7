// The Cholesky and LU solvers on complex matrices. Their real forms have a file each.
#include "support/covers.hpp"
#include "support/from_host.hpp"

namespace support {
namespace {

using routine::gesv;
using routine::getrf;
using routine::getrs;
using routine::posv;
using routine::potrf;
using routine::potrs;

constexpr unsigned adjoint_view = as::transposed | as::conjugated;

SMALTI_EXECUTOR_SUITE(ComplexSolvers);

TEST_P(ComplexSolvers, CholeskyInRegisters) {
  check(where(), {in_kernel<potrf, complex_double, sm::thread, size<4>, as::upper>(),
                  in_kernel<potrf, complex_float, sm::lanes<8>, size<7>, as::upper | as::tile>(),
                  in_kernel<potrs, complex_float, sm::lanes<4>, size<6, 2>, as::upper>(),
                  in_kernel<posv, complex_float, sm::warp, size<18, 2>, as::upper | as::tile, as::tile>(),
                  in_kernel<posv, complex_double, sm::block<128>, size<33, 2>>()});
}

TEST_P(ComplexSolvers, LuInRegisters) {
  check(where(), {in_kernel<getrf, complex_double, sm::lanes<4>, size<7, 5>>(),
                  in_kernel<gesv, complex_float, sm::warp, size<18, 2>>(),
                  in_kernel<gesv, complex_double, sm::block<128>, size<33, 2>>(),
                  in_kernel<getrs, complex_float, sm::lanes<8>, size<5, 3>, adjoint_view, as::transposed>()});
}

TEST_P(ComplexSolvers, RunTimeSizes) {
  check(where(),
        {in_kernel<posv, complex_float, sm::lanes<16>, any_size, as::upper | as::padded>(),
         in_kernel<posv, complex_double, sm::block<>, any_size>(),
         in_kernel<gesv, complex_float, sm::block<>, any_size>(),
         in_kernel<getrs, complex_double, sm::lanes<2>, any_size, adjoint_view, as::transposed>()},
        {{0, 2}, {1, 1}, {9, 3}});
}

TEST_P(ComplexSolvers, Batched) {
  check(where(), {from_host<posv, complex_float, size<6>>(), from_host<gesv, complex_double, size<6>>()});
}

TEST_P(ComplexSolvers, CholeskyIgnoresTheImaginaryPartOfTheDiagonal) {
  const dense A = by_rows({{{4, 7}, {0, -2}}, {{0, 2}, {5, -3}}});
  const outcome found =
      execute_one(where(), in_kernel<posv, complex_double, sm::block<>, any_size>(), {A, column({{4, -2}, {5, 2}})});
  EXPECT_LE(distance(lower_triangle(found.operands[0]), by_rows({{2, 0}, {{0, 1}, 2}})), 0x1p-50);
  EXPECT_LE(distance(found.operands[1], column({1, 1})), 0x1p-50);
}

// By modulus, 5 would beat 3 + 3i.
TEST_P(ComplexSolvers, PivotHasTheLargestSumOfParts) {
  dense A = identity(7);
  A.set(0, 0, 5);
  A.set(3, 0, {3, 3});
  const subject tested = in_kernel<getrf, complex_double, sm::lanes<4>, size<7, 5>>();
  EXPECT_EQ(execute_one(where(), tested, {leading(A, 7, 5), filled(5, 1, 0)}).operands[1](0), 4);
}

#ifdef SMALTI_WIDE_TESTS
TEST_P(ComplexSolvers, EveryScope) {
  check(where(), complex_cover<posv>::run_time() + complex_cover<gesv>::run_time(), run_time_sizes);
  check(where(), {from_host<posv, complex_double, size<24>, as::upper>(), from_host<gesv, complex_float, size<32>>()});
}
#endif

}  // namespace
}  // namespace support
