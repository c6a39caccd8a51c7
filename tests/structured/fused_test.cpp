// gemmt, the products of three matrices, and the Gauss-Newton step.
#include <smalti/host/fused.hpp>

#include "support/covers.hpp"
#include "support/from_host.hpp"
#include "support/fused_cases.hpp"
#include "support/matrix_products.hpp"

namespace support {
namespace {

using routine::gemmt;

struct congruence : gemmt {
  static constexpr const char* name = "congruence";
  static constexpr signature operands(extents e) {
    return {{e.m, e.k}, {e.m, e.m, as::symmetric}, {e.k, e.k, as::output}};
  }
  SMALTI_TEST_CALL(X, M, C) { return sm::congruence(s, alpha, X, M, beta, C); }
  static constexpr auto make = make_congruence;
  static constexpr auto judge = judge_congruence;
};

struct congruence_with_work : congruence {
  static constexpr signature operands(extents e) {
    const int length = static_cast<int>(sm::congruence_workspace(e.m, e.k));
    return {{e.m, e.k}, {e.m, e.m, as::symmetric}, {e.k, e.k, as::output}, {length, 1, as::output}};
  }
  SMALTI_TEST_CALL(X, M, C, work) { return sm::congruence(s, alpha, X, M, beta, C, work); }
  static constexpr argument_numbers misfits{0, 3, 5, 6};
};

struct bilinear : gemmt {
  static constexpr const char* name = "bilinear";
  static constexpr signature operands(extents e) {
    return {{e.m, e.k}, {e.m, e.n}, {e.n, e.k + 1}, {e.k, e.k + 1, as::output}};
  }
  SMALTI_TEST_CALL(X, M, Y, C) { return sm::bilinear(s, alpha, X, M, Y, beta, C); }
  static constexpr auto make = make_bilinear;
  static constexpr auto judge = judge_bilinear;
};

struct bilinear_with_work : bilinear {
  static constexpr signature operands(extents e) {
    const int length = static_cast<int>(sm::bilinear_workspace(e.m, e.k, e.k + 1));
    return {{e.m, e.k}, {e.m, e.n}, {e.n, e.k + 1}, {e.k, e.k + 1, as::output}, {length, 1, as::output}};
  }
  SMALTI_TEST_CALL(X, M, Y, C, work) { return sm::bilinear(s, alpha, X, M, Y, beta, C, work); }
  static constexpr argument_numbers misfits{0, 3, 4, 6, 7};
};

struct gauss_newton : can_fail {
  static constexpr const char* name = "gauss_newton_step";
  static constexpr signature operands(extents e) { return {{e.m, e.k}, {e.m, 1}, {e.k, 1, as::output}}; }
  SMALTI_TEST_CALL(J, r, step) { return sm::gauss_newton_step(s, J, r, alpha * alpha, step, results...); }
  static constexpr auto make = make_gauss_newton;
  static constexpr auto judge = judge_gauss_newton;
};

struct gauss_newton_with_work : gauss_newton {
  static constexpr signature operands(extents e) {
    const int length = static_cast<int>(sm::gauss_newton_step_workspace(e.k, e.m));
    return {{e.m, e.k}, {e.m, 1}, {e.k, 1, as::output}, {length, 1, as::output}};
  }
  SMALTI_TEST_CALL(J, r, step, work) { return sm::gauss_newton_step(s, J, r, alpha * alpha, step, work); }
  static constexpr argument_numbers misfits{0, 2, 4, 5};
};

/// M = X^T M X, and then X = X^T M X.
struct in_place_kernel {
  float* data;

  SMALTI_HOST_DEVICE void operator()() const {
    const auto X = sm::matrix<2, 2>(data);
    const auto M = sm::matrix<2, 2>(data + 4);
    sm::congruence(sm::lanes<4>{}, 1, X, M, 0, M);
    sm::bilinear(sm::lanes<4>{}, 1, X, M, X, 0, X);
  }
};

SMALTI_EXECUTOR_SUITE(Fused);

TEST_P(Fused, RunTimeSizes) {
  const std::vector<subject> all{
      in_kernel<gemmt, float, sm::block<>, any_size, as::transposed, as::packed, as::upper>(),
      in_kernel<congruence_with_work, float, sm::block<>, any_size, as::transposed, as::upper>(),
      in_kernel<bilinear_with_work, double, sm::block<>, any_size, as::padded, as::row_major>(),
      in_kernel<gauss_newton_with_work, float, sm::block<>, any_size>(),
      in_kernel<gauss_newton_with_work, double, sm::lanes<4>, any_size, as::padded>()};
  check(where(), all, run_time_sizes);
  check_block_shapes(where(), all, {7, 3, 5});
  check_mismatches(where(), all);
}

TEST_P(Fused, StaticSizes) {
  const subject block = in_kernel<congruence, float, sm::block<>, size<5, 1, 3>>();
  check(where(), {block, in_kernel<gauss_newton, double, sm::thread, size<6, 1, 7>>()});
  check_block_shapes(where(), {block}, {});
}

TEST_P(Fused, Tiles) {
  constexpr unsigned tile = as::tile;
  check(where(), {in_kernel<congruence, double, sm::lanes<8>, size<6, 1, 5>, tile | as::transposed, tile, tile>(),
                  in_kernel<gauss_newton, float, sm::lanes<4>, size<9, 1, 4>, tile, as::packed, tile>()});
}

TEST_P(Fused, TheResultMayBeAnOperand) {
  const buffer<float> data(where(), {1, 0, 2, 1, 2, 1, 1, 3});
  ASSERT_TRUE(succeeded(run(where(), {1, 4}, in_place_kernel{data.data()})));
  EXPECT_EQ(data.read(), (std::vector<float>{2, 9, 9, 43, 2, 5, 5, 15}));
}

TEST_P(Fused, Batched) {
  check(where(), {from_host<bilinear, float, size<5, 4, 2>, as::packed, as::row_major>(),
                  from_host<congruence, float, size<6, 1, 6>, as::transposed, as::packed, as::upper>(),
                  from_host<gauss_newton, double, size<6, 1, 24>, as::pointers>()});
}

TEST_P(Fused, DoesEveryItemOfAnyCount) {
  check_counts(where(),
               {from_host<bilinear, float, size<5, 4, 2>, as::packed, as::row_major>(),
                from_host<congruence, float, size<6, 1, 6>, as::transposed, as::packed, as::upper>()},
               batch_counts(where()));
}

#ifdef SMALTI_WIDE_TESTS
TEST_P(Fused, EveryScope) {
  check(where(), {in_kernel<gemmt, double, sm::warp, size<13, 1, 5>, as::tile, as::packed, as::tile>(),
                  in_kernel<congruence, float, sm::block<128>, size<60, 1, 48>, as::packed, as::upper, as::lower>(),
                  in_kernel<congruence, float, sm::warp, size<9, 1, 9>, as::packed, as::packed, as::tile | as::upper>(),
                  in_kernel<congruence, double, sm::block<33>, size<4, 1, 7>>(),
                  in_kernel<congruence, float, sm::tuned, size<6, 1, 6>>(),
                  in_kernel<bilinear, double, sm::block<64>, size<7, 9, 3>, as::tile, as::tile, as::padded, as::tile>(),
                  in_kernel<bilinear, float, unsynced<sm::lanes<16>>, size<3, 12, 6>>(),
                  in_kernel<gauss_newton, double, sm::block<7>, size<6, 1, 12>>(),
                  from_host<congruence, double, size<14, 1, 7>, as::interleaved, as::interleaved, as::interleaved>(),
                  from_host<congruence, float, size<128, 1, 100>>()});
  const std::vector<subject> run_time{from_host<congruence, double, any_size>(), from_host<bilinear, float, any_size>(),
                                      from_host<gauss_newton, float, any_size>()};
  check(where(), run_time, {{0, 2, 3}, {3, 0, 0}, {9, 4, 17}, {60, 33, 41}});
  check_counts(where(), run_time, batch_counts(where()), {3, 2, 2});
}
#endif

}  // namespace
}  // namespace support
