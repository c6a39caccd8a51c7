// sm::thread{} as plain host code, with no simulator.
#include <array>
#include <exception>

#include "support/covers.hpp"

namespace support {
namespace {

template <class T, class Size>
std::vector<subject> every_routine() {
  return {in_serial<routine::dot, T, Size>(),
          in_serial<routine::nrm2, T, Size>(),
          in_serial<routine::gemv, T, Size>(),
          in_serial<routine::gemm, T, Size>(),
          in_serial<routine::trsv, T, Size, as::lower>(),
          in_serial<routine::trsm, T, Size, as::upper>(),
          in_serial<routine::potrf, T, Size>(),
          in_serial<routine::potrs, T, Size>(),
          in_serial<routine::posv, T, Size>(),
          in_serial<routine::getrf, T, Size>(),
          in_serial<routine::getrs, T, Size>(),
          in_serial<routine::gesv, T, Size>()};
}

TEST(Serial, StaticSizes) { check({}, every_routine<float, size<5, 3, 4>>()); }

TEST(Serial, RunTimeSizes) {
  check({}, every_routine<double, any_size>(), run_time_sizes);
  check({}, every_routine<double, any_size>(), {{100, 70, 90}});
  check_at_random({}, every_routine<double, any_size>(), 30, 20);
  check_mismatches({}, every_routine<double, any_size>());
}

TEST(Serial, Tiles) { check({}, {in_serial<routine::gesv, double, size<4, 2>, as::tile, as::raw, as::tile>()}); }

TEST(Serial, Collectives) {
  const sm::thread s;
  s.sync();
  EXPECT_EQ(s.size(), 1);
  EXPECT_EQ(s.rank(), 0);
  EXPECT_EQ(sm::reduce(s, 7), 7);
  EXPECT_EQ(sm::broadcast(s, 2.5, 0), 2.5);
  EXPECT_TRUE(sm::any(s, true));
  EXPECT_FALSE(sm::all(s, false));
}

TEST(Serial, OtherScopesThrowBeforeWriting) {
  std::array<float, 4> A{4, 2, 2, 5};
  EXPECT_THROW(sm::potrf(sm::warp{}, sm::matrix<2, 2>(A.data())), std::exception);
  EXPECT_THROW(sm::potrf(sm::block{}, sm::matrix(A.data(), 2, 2)), std::exception);
  EXPECT_THROW(sm::reduce(sm::lanes<4>{}, 1), std::exception);
  EXPECT_THROW(sm::problem_index(sm::thread{}), std::exception);
  EXPECT_EQ(A, (std::array<float, 4>{4, 2, 2, 5}));
}

}  // namespace
}  // namespace support
