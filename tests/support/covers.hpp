// Sets of kernels that between them cover the scopes and the types. A static-size kernel costs nvcc seconds, so the
// default suite deals the types and the scopes out among the routines, and SMALTI_WIDE_TESTS fills in the gaps.
#pragma once

#include <type_traits>
#include <vector>

#include "support/checks.hpp"
#include "support/fixture.hpp"
#include "support/in_kernel.hpp"
#include "support/routines.hpp"

namespace support {

#ifdef SMALTI_WIDE_TESTS
inline constexpr bool wide = true;
#else
inline constexpr bool wide = false;
#endif

inline std::vector<subject> operator+(std::vector<subject> first, const std::vector<subject>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// The subjects of one precision.
inline std::vector<subject> only(precision type, const std::vector<subject>& subjects) {
  std::vector<subject> kept;
  for (const subject& tested : subjects) {
    if (tested.type == type) kept.push_back(tested);
  }
  return kept;
}

template <class Routine, class Single, class Double, unsigned... Flags>
class basic_cover {
 public:
  /// Every scope, with run-time sizes.
  template <class Size = any_size>
  static std::vector<subject> run_time() {
    std::vector<subject> all;
    add<0, sm::thread, Size>(all);
    add<1, sm::lanes<2>, Size>(all);
    add<0, sm::lanes<4>, Size>(all);
    add<1, sm::lanes<8>, Size>(all);
    add<0, sm::lanes<16>, Size>(all);
    add<1, sm::warp, Size>(all);
    add<0, sm::block<>, Size>(all);
    add<1, sm::block<>, Size>(all);
    return all;
  }

  /// Every scope, each at a static size of its own. Related solvers share the scopes out between them.
  static std::vector<subject> fixed() {
    std::vector<subject> all;
    if constexpr (wide || Routine::share != scope_share::second_half) {
      add<1, sm::thread, shape<3, 2, 3>>(all);
      add<0, sm::lanes<4>, shape<5, 3, 7>>(all);
      add<1, sm::warp, shape<18, 1, 18>>(all);
      add<0, sm::block<>, shape<5, 2, 5>>(all);
      add<0, sm::block<256>, shape<37, 2, 37>>(all);
    }
    if constexpr (wide || Routine::share != scope_share::first_half) {
      add<0, sm::lanes<2>, shape<4, 2, 3>>(all);
      add<1, sm::lanes<8>, shape<6, 3, 9>>(all);
      add<0, sm::lanes<16>, shape<13, 1, 13>>(all);
      add<1, sm::block<1>, shape<3, 1, 3>>(all);
      add<0, sm::block<33>, shape<7, 2, 5>>(all);
      add<1, sm::block<96>, shape<35, 2, 41>>(all);
    }
    return all;
  }

  /// Static sizes of 0, of 1, and too large for the scope's registers.
  static std::vector<subject> extreme() {
    std::vector<subject> all;
    add<0, sm::warp, shape<0, 2, 0>>(all);
    add<1, sm::lanes<8>, shape<1, 1, 1>>(all);
    add<0, sm::lanes<2>, shape<41, 9, 41>>(all);
    return all;
  }

  /// One type and size at each kind of scope, for a particular input.
  template <class T, class Size>
  static std::vector<subject> exactly() {
    return {in_kernel<Routine, T, sm::thread, Size, Flags...>(), in_kernel<Routine, T, sm::lanes<4>, Size, Flags...>(),
            in_kernel<Routine, T, sm::warp, Size, Flags...>(), in_kernel<Routine, T, sm::block<>, Size, Flags...>()};
  }

  /// The same with run-time sizes, and in the wide suite with the input's static size too.
  template <class T, class Size>
  static std::vector<subject> for_input() {
    if constexpr (wide) {
      return exactly<T, any_size>() + exactly<T, Size>();
    } else {
      return exactly<T, any_size>();
    }
  }

 private:
  template <int M, int N, int K>
  using shape = size<M, Routine::few_columns ? N : K, K>;

  // Neighbouring routines start the deal with different types.
  template <int Turn, class Scope, class Size>
  static void add(std::vector<subject>& all) {
    constexpr bool single = (Turn + Routine::turn) % 2 == 0;
    constexpr bool both = wide && Size::value.m == sm::dynamic;
    if constexpr (single || both) all.push_back(in_kernel<Routine, Single, Scope, Size, Flags...>());
    if constexpr (!single || both) all.push_back(in_kernel<Routine, Double, Scope, Size, Flags...>());
  }
};

template <class Routine, unsigned... Flags>
using cover = basic_cover<Routine, float, double, Flags...>;

template <class Routine, unsigned... Flags>
using complex_cover = basic_cover<Routine, complex_float, complex_double, Flags...>;

/// Run-time sizes: empty, single, and on either side of the scopes' widths.
inline const std::vector<extents> run_time_sizes{{0, 2, 0}, {3, 0, 2}, {1, 1, 1}, {2, 5, 3}, {9, 1, 17}, {33, 3, 6}};

}  // namespace support
