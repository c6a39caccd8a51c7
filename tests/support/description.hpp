// How a test describes a routine. It derives from one of the bases below, and overrides the defaults that do not suit:
//
//   struct gesv : can_fail {
//     static constexpr const char* name = "gesv";
//     static constexpr signature operands(extents e) {
//       return {{e.m, e.m, as::output}, {e.m, 1, as::integer | as::output}, {e.m, e.n, as::output}};
//     }
//     SMALTI_TEST_CALL(A, pivots, B) { return sm::gesv(s, A, pivots, B, results...); }
//     static void make(test_case& item, generator& draw, const trial& on) { ... }
//     static void judge(verdict& says, const trial& on, const test_case& given, const outcome& found) { ... }
//   };
#pragma once

#include <type_traits>

#include <smalti/smalti.hpp>

#include "support/cases.hpp"
#include "support/oracle.hpp"

namespace support {

using complex_float = sm::complex<float>;
using complex_double = sm::complex<double>;

template <class T>
using real_of = sm::detail::real_of<T>;

template <class T>
inline constexpr precision precision_of = std::is_same_v<real_of<T>, float>
                                              ? (sm::detail::is_complex<T> ? precision::c32 : precision::f32)
                                              : (sm::detail::is_complex<T> ? precision::c64 : precision::f64);

/// Of an integer, a real or a complex value.
template <class T>
number to_number(T x) {
  return {static_cast<double>(sm::detail::real_part(x)), static_cast<double>(sm::detail::imag_part(x))};
}

/// Which of the scopes of cover::fixed a routine takes in the default suite. Related routines share them out.
enum class scope_share { all, first_half, second_half };

struct description {
  /// Without these, only `execute` can use the routine.
  static constexpr case_maker* make = nullptr;
  static constexpr case_judge* judge = nullptr;

  /// The i of the info -i that a missing row in each operand brings, or 0 for an operand that sets the extents.
  static constexpr argument_numbers misfits{0, 2, 3, 4, 5};

  /// `check` also tries zeros and ones for the scalars that a routine takes.
  static constexpr scalars takes = scalars::none;
  static constexpr bool real_alpha = false;
  static constexpr bool real_beta = false;

  /// For covers and sweeps: the type that starts the deal, and whether n counts a few right-hand sides.
  static constexpr int turn = 0;
  static constexpr scope_share share = scope_share::all;
  static constexpr bool few_columns = true;

  /// The numbers in a result, as a column.
  template <class Result>
  static dense fields(Result result) {
    return column({to_number(result)});
  }

  /// The argument that operand I becomes, before a host call makes a batch of it.
  template <int I, class View>
  SMALTI_HOST_DEVICE static View argument(View A) {
    return A;
  }
};

/// Returns an info. Its host call takes an int*.
struct can_fail : description {
  template <class T>
  using result = int;
  static constexpr bool returns_info = true;
  static constexpr bool host_reports = true;
};

/// Returns an info that reports only misfits. Its host call takes none.
struct cannot_fail : can_fail {
  static constexpr bool host_reports = false;
};

/// Returns a result<T>, which the judge checks. Its host call takes a pointer to them.
struct returns_value : description {
  template <class T>
  using result = T;
  static constexpr bool returns_info = false;
  static constexpr bool host_reports = true;
};

struct returns_real : returns_value {
  template <class T>
  using result = real_of<T>;
};

struct no_operand {};

/// Whether the `s` of a call is an executor.
template <class Where>
inline constexpr bool on_host = !sm::detail::is_scope<Where>;

}  // namespace support

// Each instance of a call runs on one side only, which nvcc cannot know.
#ifdef __CUDACC__
#define SMALTI_TEST_EITHER_SIDE _Pragma("nv_exec_check_disable")
#else
#define SMALTI_TEST_EITHER_SIDE
#endif

/// Starts the call, and names its operands. The body also sees `s`, which is a scope or an executor, `alpha`, `beta`,
/// and the pack `results`, which is empty but for a host call that reports.
#define SMALTI_TEST_CALL(...) SMALTI_TEST_CALL_OF(__VA_ARGS__, unused_1, unused_2, unused_3, unused_4, )
#define SMALTI_TEST_CALL_OF(first, second, third, fourth, fifth, ...)                                                 \
  SMALTI_TEST_EITHER_SIDE                                                                                             \
  template <class Where, class Alpha, class Beta, class First, class Second = support::no_operand,                    \
            class Third = support::no_operand, class Fourth = support::no_operand, class Fifth = support::no_operand, \
            class... Results>                                                                                         \
  SMALTI_INLINE static auto call([[maybe_unused]] Where s, [[maybe_unused]] Alpha alpha, [[maybe_unused]] Beta beta,  \
                                 [[maybe_unused]] First first, [[maybe_unused]] Second second = {},                   \
                                 [[maybe_unused]] Third third = {}, [[maybe_unused]] Fourth fourth = {},              \
                                 [[maybe_unused]] Fifth fifth = {}, [[maybe_unused]] Results... results)
