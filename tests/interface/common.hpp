// The files here use the interface as the manual gives it. interface_test.py compiles them, and nothing runs them.
//
// Inputs are const, and extents differ wherever a routine allows, so that arguments in another order do not compile.
#pragma once

#include <type_traits>

#include <smalti/smalti.hpp>

namespace sm = smalti;

/// Compiles only if the values have this very type, and not one that converts to it.
template <class Expected, class... Actual>
void expect(const Actual&... /*values*/) {
  static_assert((std::is_same_v<Expected, Actual> && ...), "This is not the type that was released.");
}

/// Compiles only if the view has these elements and static extents.
template <class T, int Rows, int Cols, class View>
void expect_view(const View& /*view*/) {
  static_assert(std::is_same_v<typename View::scalar, T> && View::static_rows == Rows && View::static_cols == Cols,
                "This is not the view that was released.");
}

/// An operand of a host call.
template <class View>
auto many(View view) {
  return sm::batch(view, 100);
}

using complex_float = sm::complex<float>;
