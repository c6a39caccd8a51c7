// One product for the whole GPU.
#include "support/covers.hpp"
#include "support/from_host.hpp"

namespace support {
namespace {

template <class T, unsigned A, unsigned B, unsigned C = as::packed>
subject product_of() {
  constexpr unsigned whole = as::plain | as::padded;
  return from_host<routine::gemm, T, any_size, A | whole, B | whole, C | whole>();
}

std::vector<subject> every_transpose() {
  constexpr unsigned n = as::packed;
  constexpr unsigned t = as::transposed;
  return {product_of<float, n, n>(),  product_of<float, t, n>(),  product_of<float, n, t>(),
          product_of<float, t, t>(),  product_of<double, n, n>(), product_of<double, t, n>(),
          product_of<double, n, t>(), product_of<double, t, t>(), product_of<float, n, t, as::row_major>()};
}

SMALTI_EXECUTOR_SUITE(LargeGemm);

TEST_P(LargeGemm, EveryTransposeWithEdgeTiles) {
  check(where(), every_transpose(), {{33, 33, 5}, {1, 105, 37}, {3, 4, 0}});
  for (const subject& tested : every_transpose()) {
    for (const int padding : {0, 3}) {
      setting how;
      how.alpha = -0.5;
      how.beta = padding;
      how.leading_padding = padding;
      verify(where(), tested, padding == 0 ? extents{132, 128, 20} : extents{67, 131, 35}, how, 1);
      if (where().is_gpu())
        verify(where(), tested, padding == 0 ? extents{384, 256, 128} : extents{257, 301, 139}, how, 1);
    }
  }
}

// Only a product of a hundred tiles or more takes the largest ones.
TEST_P(LargeGemm, EnoughTilesToFillTheGpu) {
  setting how;
  how.beta = 0.75;
  const std::vector<subject> subjects = every_transpose();
  for (int i = 0; i < static_cast<int>(subjects.size()); ++i) {
    if (!where().is_gpu() && i % 3 != static_cast<int>(where().kind)) continue;  // The orders share them out.
    how.leading_padding = i % 2;
    verify(where(), subjects[i], {644, 580, 20}, how, 1);
  }
}

TEST_P(LargeGemm, SpecialScalars) {
  for (const subject& tested :
       {product_of<float, as::packed, as::packed>(), product_of<double, as::packed, as::packed>()}) {
    setting how;
    const auto multiply = [&](const problem& given) { return execute_one(where(), tested, given, how).operands[2]; };
    EXPECT_EQ(multiply({filled(33, 5, 1), filled(5, 33, 1), filled(33, 33, not_a_number)}), filled(33, 33, 5));
    // 2049 needs 12 bits, and TF32 has 11.
    EXPECT_EQ(multiply({identity(128), filled(128, 128, 2049), filled(128, 128, 0)}), filled(128, 128, 2049));
    how.beta = 0.5;
    EXPECT_EQ(multiply({filled(130, 0, 0), filled(0, 70, 0), filled(130, 70, 4)}), filled(130, 70, 2));
    how.alpha = 0;
    EXPECT_EQ(multiply({filled(130, 9, not_a_number), filled(9, 70, 1), filled(130, 70, 4)}), filled(130, 70, 2));
  }
}

}  // namespace
}  // namespace support
