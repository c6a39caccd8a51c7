// With many right-hand sides, a batched call takes a grid that has more columns than rows.
#include "support/covers.hpp"
#include "support/from_host.hpp"
#include "support/ldlt_routines.hpp"
#include "support/matrix_products.hpp"
#include "support/orthogonal.hpp"

namespace support {
namespace {

SMALTI_EXECUTOR_SUITE(ManySides);

static_assert(sm::detail::built_in_plan(sm::problem_of<float>(sm::operation::trmm, 17, 17, 19), 1).cols == 8);

// Columns past the reflectors play no part.
static_assert(sm::detail::built_in_plan(sm::problem_of<float>(sm::operation::ormqr, 17, 300, 19), 1).cols == 8);

TEST_P(ManySides, Triangles) {
  check(where(), {from_host<routine::trsm, float, size<17, 19>, as::upper>(),
                  from_host<routine::trmm, complex_float, size<17, 19>, as::lower, as::row_major>(),
                  from_host<routine::trmm, double, size<41, 19>, as::upper | as::unit>()});
}

TEST_P(ManySides, Solves) {
  check(where(), {from_host<routine::potrs, double, size<21, 18>>(), from_host<routine::getrs, float, size<17, 21>>(),
                  from_host<routine::getrs, double, size<42, 17>, as::transposed, as::transposed>(),
                  from_host<routine::unpivoted_ldlt_solve, float, size<41, 18>>()});
}

// No column is a whole number of sectors.
TEST_P(ManySides, ALargeMatrixIsReadAhead) {
  verify(where(), from_host<routine::trsm, float, size<67, 17>, as::lower | as::unit>(), {}, {}, 2);
  verify(where(), from_host<routine::trmm, double, size<65, 17>, as::lower | as::row_major>(), {}, {}, 2);
  verify(where(), from_host<routine::ormqr, float, size<67, 17, 18>>(), {}, {}, 2);
}

TEST_P(ManySides, Reflections) {
  check(where(), {from_host<routine::ormqr, float, size<19, 17, 5>>(),
                  from_host<routine::adjoint_ormqr, double, size<43, 18, 14>>()});
}

}  // namespace
}  // namespace support
