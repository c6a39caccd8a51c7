// A long sweep over right-hand sides is a loop for each slot, where a short one is unrolled. Each size leaves a ragged
// last slot.
#include "support/covers.hpp"
#include "support/matrix_products.hpp"
#include "support/orthogonal.hpp"

namespace support {
namespace {

SMALTI_EXECUTOR_SUITE(LongLoops);

TEST_P(LongLoops, Substitute) {
  check(where(), {in_kernel<routine::trsv, float, sm::warp, size<131>, as::lower>(),
                  in_kernel<routine::trsm, complex_float, sm::warp, size<67, 3>, as::upper>(),
                  in_kernel<routine::trmm, complex_float, sm::lanes<8>, size<67, 1>, as::lower>()});
}

TEST_P(LongLoops, SubstituteAcrossWarpsAndAfterExchanges) {
  check(where(), {in_kernel<routine::trsm, complex_float, sm::block<128>, size<67, 16>, as::lower>(),
                  in_kernel<routine::getrs, complex_float, sm::warp, size<67, 2>>()});
}

TEST_P(LongLoops, Reflect) {
  check(where(), {in_kernel<routine::adjoint_ormqr, complex_float, sm::warp, size<70, 1, 67>>()});
}

}  // namespace
}  // namespace support
