// Every routine on tiles, and on tiles beside views.
#include "support/covers.hpp"

namespace support {
namespace {

constexpr unsigned tile = as::tile;
constexpr unsigned flipped = as::tile | as::transposed;

template <class T, class Scope, class Size>
std::vector<subject> every_routine() {
  return {in_kernel<routine::dot, T, Scope, Size, tile, tile>(),
          in_kernel<routine::nrm2, T, Scope, Size, tile>(),
          in_kernel<routine::gemv, T, Scope, Size, tile, tile, tile>(),
          in_kernel<routine::gemm, T, Scope, Size, tile, tile, tile>(),
          in_kernel<routine::trsv, T, Scope, Size, tile | as::upper, tile>(),
          in_kernel<routine::trsm, T, Scope, Size, tile | as::lower, tile>(),
          in_kernel<routine::potrf, T, Scope, Size, tile>(),
          in_kernel<routine::potrs, T, Scope, Size, tile, tile>(),
          in_kernel<routine::posv, T, Scope, Size, tile, tile>(),
          in_kernel<routine::getrf, T, Scope, Size, tile, as::raw>(),
          in_kernel<routine::getrs, T, Scope, Size, tile, as::raw, tile>(),
          in_kernel<routine::gesv, T, Scope, Size, tile, as::raw, tile>()};
}

SMALTI_EXECUTOR_SUITE(TileOperands);

TEST_P(TileOperands, EveryRoutine) {
  check(where(),
        every_routine<double, sm::lanes<8>, size<5, 3, 4>>() + every_routine<float, sm::block<64>, size<9, 3, 6>>());
#ifdef SMALTI_WIDE_TESTS
  check(where(), every_routine<float, sm::warp, size<18, 5, 9>>() + every_routine<float, sm::thread, size<4, 3, 2>>());
#endif
}

TEST_P(TileOperands, BesideViews) {
  check(where(), {in_kernel<routine::dot, float, sm::warp, size<37>, tile, as::padded>(),
                  in_kernel<routine::gemm, float, sm::warp, size<9, 6, 7>, as::row_major, tile, tile>(),
                  in_kernel<routine::gemm, double, sm::block<96>, size<9, 6, 7>, tile, as::packed, as::padded>(),
                  in_kernel<routine::trsm, float, sm::lanes<16>, size<6, 5>, as::lower | as::unit, tile>(),
                  in_kernel<routine::posv, float, sm::warp, size<9>, tile, as::padded>(),
                  in_kernel<routine::posv, double, sm::lanes<2>, size<3, 2>, as::upper, tile>(),
                  in_kernel<routine::gesv, double, sm::warp, size<9, 2>, tile, as::packed, as::row_major>(),
                  in_kernel<routine::gesv, float, sm::lanes<4>, size<5>, as::packed, as::raw, tile>()});
}

TEST_P(TileOperands, Transposed) {
  check(where(), {in_kernel<routine::gemv, double, sm::warp, size<7, 1, 14>, flipped, tile, tile>(),
                  in_kernel<routine::gemm, float, sm::warp, size<9, 6, 7>, flipped, flipped, tile>(),
                  in_kernel<routine::gemm, float, sm::lanes<8>, size<5, 6, 3>, tile, tile, flipped>(),
                  in_kernel<routine::gemm, double, sm::block<64>, size<9, 10, 11>, flipped, flipped, flipped>(),
                  in_kernel<routine::trsm, float, sm::warp, size<7, 9>, flipped | as::upper, flipped>(),
                  in_kernel<routine::trsm, double, sm::block<64>, size<9, 3>, flipped | as::lower | as::unit, tile>(),
                  in_kernel<routine::potrf, float, sm::warp, size<10>, tile | as::upper>(),
                  in_kernel<routine::posv, double, sm::lanes<8>, size<6, 2>, tile | as::upper, flipped>(),
                  in_kernel<routine::getrs, float, sm::warp, size<9, 2>, flipped, as::transposed, tile>()});
}

}  // namespace
}  // namespace support
