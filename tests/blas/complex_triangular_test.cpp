// BLAS's 16 cases of trsm in complex, each with and without conjugation.
#include <tuple>
#include <utility>

#include "blas/matrix_vector_subjects.hpp"

namespace matrix_vector {
namespace {

/// A solve from the right is one from the left with A and B stored by rows.
template <int Case>
constexpr unsigned form = ((Case & 1) != 0 ? upper : lower) | ((Case & 2) != 0 ? unit : dense) |
                          ((Case & 4) != 0 ? transposed : dense) | ((Case & 8) != 0 ? by_rows : dense) |
                          ((Case & 16) != 0 ? conjugated : dense);

// These repeat after five, three and seven cases, so that no choice lines up with a bit of the case.
template <int Case>
using scope =
    std::tuple_element_t<Case % 5, std::tuple<sm::thread, sm::lanes<4>, sm::warp, sm::block<>, sm::block<64>>>;
template <int Case>
using scalar = std::conditional_t<Case % 3 == 0, c64, c32>;
template <int Case>
using size = sized<(Case % 7 < 3 ? 5 : 0)>;

template <int... Cases>
std::vector<subject> all_of(std::integer_sequence<int, Cases...> /*cases*/) {
  return {in_kernel<op::trsm, scalar<Cases>, scope<Cases>, form<Cases>, size<Cases>>()...};
}

SMALTI_EXECUTOR_SUITE(ComplexTriangular);

TEST_P(ComplexTriangular, AllCases) { check(where(), all_of(std::make_integer_sequence<int, 32>{}), {{1}, {11}}); }

// The square of such a pivot's modulus is out of range.
TEST_P(ComplexTriangular, HugeAndTinyPivots) {
  setting how{1};
  for (const subject& tested : all_of(std::integer_sequence<int, 0, 1, 20, 21, 24, 25>{})) {
    for (const int sign : {-1, 1}) {
      how.exponent = sign * (tested.real_bytes == 4 ? 110 : 1000);
      check(where(), {tested}, {{7}}, how);
    }
  }
}

}  // namespace
}  // namespace matrix_vector
