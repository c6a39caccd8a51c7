// The compile-time checks of tensors and workspaces. After these, those of blas/require.hpp apply to a tensor's slices.
#pragma once

#include <smalti/blas/require.hpp>

namespace smalti::detail {

template <class Scope, class T>
inline constexpr bool takes_tensor = is_same<Scope, host> ? is_tensor<tensor_for<T>> : is_tensor<bare<T>>;

template <class T>
inline constexpr bool holds_real = is_same<scalar_for<T>, float> || is_same<scalar_for<T>, double>;

template <class T>
inline constexpr int depth_for = tensor_for<T>::static_depth;

template <int... Extents>
inline constexpr bool are_known = ((Extents != dynamic) && ...);

}  // namespace smalti::detail

#define SMALTI_DETAIL_REQUIRE_TENSOR(routine, X)                                                               \
  SMALTI_DETAIL_REFUSE(routine, X, (!detail::takes_tensor<Scope, decltype(X)>),                                \
                       #X " must be a tensor, or from the host a batch of them. Use sm::stack or sm::tensor.") \
  SMALTI_DETAIL_REFUSE(routine, X, !detail::holds_real<decltype(X)>, #X " must hold float or double. Convert it.")

/// The last arguments are those of routine_workspace, as far as the types know them. Any may be `dynamic`.
#define SMALTI_DETAIL_REQUIRE_PACKED_WORK(routine, A, work, ...)                                                       \
  SMALTI_DETAIL_REQUIRE_RESULT(routine, A, work)                                                                       \
  SMALTI_DETAIL_REFUSE(routine, work,                                                                                  \
                       detail::cols_for<decltype(work)> != 1 || SMALTI_DETAIL_VIEW(work)::static_row_stride != 1,      \
                       "work must be a vector with no increment. Use sm::vector(p, sm::" #routine "_workspace(...)).") \
  SMALTI_DETAIL_REFUSE(routine, work,                                                                                  \
                       (detail::are_known<detail::rows_for<decltype(work)>, __VA_ARGS__> &&                            \
                        detail::rows_for<decltype(work)> < routine##_workspace(__VA_ARGS__)),                          \
                       "work is too short. It needs sm::" #routine "_workspace(...) elements.")
