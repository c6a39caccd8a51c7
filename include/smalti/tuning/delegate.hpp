// Lets a scope choose another body for a call, after the call's compile-time checks.
//
// Such a scope sets `delegates`, and has a function that argument-dependent lookup finds:
//
//   template <operation Op, class Native, class... Arguments>
//   auto delegate(Scope scope, call_of<Op>, Native native, Arguments&&... arguments);
//
// native(other_scope, arguments...) is the routine itself.
#pragma once

#include <smalti/tuning/operation.hpp>

namespace smalti::detail {

template <operation Op>
struct call_of {};

}  // namespace smalti::detail

/// The last link of a chain of checks.
#define SMALTI_DETAIL_DELEGATE(routine, ...)                                                                           \
  if constexpr (Scope::delegates) {                                                                                    \
    const auto native = [](auto other, auto&&... all) SMALTI_INLINE_LAMBDA { return smalti::routine(other, all...); }; \
    return delegate(scope, detail::call_of<operation::routine>{}, native, __VA_ARGS__);                                \
  } else
