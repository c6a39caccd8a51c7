#include "support/covers.hpp"
#include "support/from_host.hpp"

namespace support {
namespace {

constexpr unsigned pointers = as::pointers;
constexpr unsigned interleaved = as::interleaved;

SMALTI_EXECUTOR_SUITE(BatchedBlas);

TEST_P(BatchedBlas, Reductions) {
  check(where(), {from_host<routine::dot, float, size<7>>(), from_host<routine::nrm2, double, size<37>>(),
                  from_host<routine::dot, double, size<4>, interleaved, interleaved>(),
                  from_host<routine::nrm2, float, size<12>, pointers | as::padded>()});
  check(where(),
        {from_host<routine::dot, double, any_length, as::padded, as::plain>(),
         from_host<routine::nrm2, float, any_length>()},
        {{0}, {1}, {7}, {33}, {300}});
}

TEST_P(BatchedBlas, Gemv) {
  check(where(), {from_host<routine::gemv, float, size<14, 1, 7>>(),
                  from_host<routine::gemv, double, size<37, 1, 37>, as::transposed | as::plain>(),
                  from_host<routine::gemv, float, size<3, 1, 3>, interleaved, interleaved, interleaved>()});
  check(where(), {from_host<routine::gemv, double, any_size, pointers | as::padded, as::padded, pointers>()},
        run_time_sizes);
}

TEST_P(BatchedBlas, TriangularSolves) {
  check(where(), {from_host<routine::trsv, float, size<7>, as::lower>(),
                  from_host<routine::trsv, double, size<4>, as::upper | interleaved, interleaved>(),
                  from_host<routine::trsm, double, size<8, 3>, as::upper | as::unit | as::transposed>(),
                  from_host<routine::trsm, float, size<37, 3>, as::lower | pointers, pointers | as::transposed>(),
                  from_host<routine::trsm, double, size<40, 38>, as::lower>()});
  check(where(),
        {from_host<routine::trsv, double, any_size, as::lower | as::unit, as::padded>(),
         from_host<routine::trsm, float, any_size, as::upper | as::padded, as::padded>()},
        run_time_sizes);
}

}  // namespace
}  // namespace support
