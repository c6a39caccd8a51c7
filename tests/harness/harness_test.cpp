// The harness itself: that its judges object to wrong answers, and that its matrices are what they are said to be.
#include <gtest/gtest-spi.h>

#include <cmath>

#include "support/covers.hpp"

namespace support {
namespace {

template <class T>
struct corner {
  int row;
  T value;
};

enum class flaw { none, wrong_answer, writes_input, members_disagree };

/// B = alpha diag(d) A(order, :) + C, by one member. It has an operand of every kind.
template <flaw Flaw>
struct shuffle_rows : returns_value {
  static constexpr const char* name = "shuffle_rows";
  static constexpr signature operands(extents e) {
    constexpr unsigned first = Flaw == flaw::writes_input ? as::packed : as::real;
    return {{e.m, 1, first}, {e.m, 1, as::integer}, {e.m, e.n}, {e.m, e.n}, {e.m, e.n, as::output}};
  }

  template <class T>
  using result = corner<T>;
  template <class T>
  static dense fields(corner<T> found) {
    return column({to_number(found.row), to_number(found.value)});
  }

  SMALTI_TEST_CALL(d, order, A, C, B) {
    for (int j = 0; j < B.cols() && s.rank() == 0; ++j) {
      for (int i = 0; i < B.rows(); ++i) B.store(i, j, alpha * d.load(i) * A.load(order.load(i), j) + C.load(i, j));
    }
    if constexpr (Flaw == flaw::wrong_answer) B.store(0, 0, sm::detail::conj(B.load(0, 0)));
    if constexpr (Flaw == flaw::writes_input) *const_cast<Alpha*>(d.data()) = 0;
    s.sync();
    return corner<Alpha>{Flaw == flaw::members_disagree ? s.rank() : order.load(0), A.load(0, 0)};
  }

  static void make(test_case& item, generator& draw, const trial& on) {
    const int m = on.size.m;
    item.operands = {draw.uniform(m, 1), tabulated(m, 1, [&](int, int) { return draw.below(m); }),
                     draw.spectral(item.turn, m, on.size.n), draw.uniform(m, on.size.n)};
  }

  static void judge(verdict& says, const trial& on, const test_case& given, const outcome& found) {
    const problem& in = given.operands;
    const dense P = tabulated(on.size.m, on.size.m, [&](int i, int j) { return in[1](i) == j ? in[0].at(i) : 0; });
    says.require_small("B", product_residual(on.how.alpha, P, in[2], 1, in[3], found.operands[4], on.type));
    says.require(found.results == column({in[1](0), in[2].at(0, 0)}), "The corner is wrong.");
  }
};

SMALTI_EXECUTOR_SUITE(Harness);

TEST_P(Harness, PassesOperandsOfEveryKind) {
  using sound = shuffle_rows<flaw::none>;
  constexpr unsigned adjoint = as::transposed | as::conjugated;
  check(where(),
        {in_kernel<sound, complex_double, sm::lanes<4>, any_size, as::padded, as::packed, adjoint>(),
         in_kernel<sound, complex_float, sm::block<>, size<5, 3>, 0, 0, as::row_major, 0, as::conjugated>()},
        {{3, 4}});
}

template <flaw Flaw, class Scope = sm::thread>
void verify_flawed() {
  verify({}, in_kernel<shuffle_rows<Flaw>, complex_float, Scope, size<3, 2>>(), {}, {}, 1);
}

#ifdef SMALTI_HAS_SIMULATOR
TEST(HarnessFaults, AreReported) {
  EXPECT_FATAL_FAILURE(verify_flawed<flaw::wrong_answer>(), "The residual of B");
  EXPECT_NONFATAL_FAILURE(verify_flawed<flaw::writes_input>(), "Operand 0 was written");
  testing::TestPartResultArray failures;
  {
    const testing::ScopedFakeTestPartResultReporter catcher(&failures);
    verify_flawed<flaw::members_disagree, sm::lanes<2>>();
  }
  ASSERT_GT(failures.size(), 0);
  EXPECT_NE(std::string(failures.GetTestPartResult(0).message()).find("Member 1 disagrees"), std::string::npos);
}
#endif

constexpr std::array precisions{precision::f32, precision::f64, precision::c32, precision::c64};

TEST(HarnessMatrices, HaveThePrescribedSpectra) {
  for (const precision type : precisions) {
    generator draw(type, 1);
    for (const spectrum shape : {spectrum::geometric, spectrum::clustered, spectrum::rank_deficient}) {
      const dense sigma = falling_values(shape, 6, 1e4);
      const dense A = draw.with_singular_values(6, 9, sigma);
      EXPECT_EQ(A.imag.empty(), !is_complex(type));
      EXPECT_LT(spectrum_residual(singular_values(A), sigma, type), residual_threshold);
      const dense w = scaled(sigma, -1);
      EXPECT_LT(spectrum_residual(eigenvalues(draw.with_eigenvalues(w)), w, type), residual_threshold);
    }
    for (int turn = 0; turn < full_batch; ++turn) {
      const dense H = draw.spectral_hermitian(turn, 5);
      EXPECT_EQ(H, adjoint(H)) << spectral_name(turn);
      EXPECT_TRUE(std::isfinite(max_norm(H))) << spectral_name(turn);
    }
  }
}

TEST(HarnessResiduals, TellRightFromWrong) {
  for (const precision type : precisions) {
    const dense A = generator(type, 2).general(family::near_overflow, 7, 4);
    const dense Q = orthogonal_factor(A);
    const dense R = triangular_factor(A);
    const dense spoiled = scaled(Q, 1 + 1000 * unit_roundoff(type));
    EXPECT_LT(factorization_residual(A, {Q, R}, type), residual_threshold);
    EXPECT_GT(factorization_residual(A, {spoiled, R}, type), residual_threshold);
    EXPECT_LT(orthogonality_residual(Q, type), residual_threshold);
    EXPECT_GT(orthogonality_residual(spoiled, type), residual_threshold);
    EXPECT_TRUE(std::isnan(orthogonality_residual(scaled(Q, not_a_number), type)));
  }
}

}  // namespace
}  // namespace support
