// BLAS's 16 cases of trsm and 8 of trsv. A solve from the right is one from the left with A and B transposed.
#include <tuple>
#include <utility>

#include "support/covers.hpp"

namespace support {
namespace {

template <int Case>
constexpr unsigned triangle = ((Case & 1) != 0 ? as::upper : as::lower) | ((Case & 2) != 0 ? as::unit : as::packed) |
                              ((Case & 4) != 0 ? as::transposed : as::packed);

template <int Case>
constexpr unsigned side = (Case & 8) != 0 ? as::transposed : as::packed;

// There are five scopes and three types here, so that no choice lines up with a bit of the case.
template <int Case>
using scope =
    std::tuple_element_t<Case % 5, std::tuple<sm::thread, sm::lanes<4>, sm::warp, sm::block<>, sm::block<64>>>;

template <int Case>
using scalar = std::conditional_t<Case % 3 == 0, double, float>;

template <class Which, class Size, int... Cases>
std::vector<subject> all_of(std::integer_sequence<int, Cases...> /*cases*/) {
  return {in_kernel<Which, scalar<Cases>, scope<Cases>, Size, triangle<Cases>, side<Cases>>()...};
}

SMALTI_EXECUTOR_SUITE(TriangularCases);

TEST_P(TriangularCases, StaticSizes) {
  check(where(), all_of<routine::trsm, size<5, 2>>(std::make_integer_sequence<int, 16>{}) +
                     all_of<routine::trsv, size<4>>(std::make_integer_sequence<int, 8>{}));
}

TEST_P(TriangularCases, RunTimeSizes) {
  check(where(), all_of<routine::trsm, any_size>(std::make_integer_sequence<int, 16>{}), {{1, 1}, {11, 6}});
}

}  // namespace
}  // namespace support
