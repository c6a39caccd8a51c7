// The way from a host call into libsmalti.
//
// Which calls take it depends only on their types and on SMALTI_HAS_RUNTIME, never on the compiler. So a call has one
// definition in a program of which g++ builds some files and nvcc others.
#pragma once

#include <type_traits>

#include <smalti/host/arguments.hpp>
#include <smalti/host/device.hpp>
#include <smalti/host/explainer.hpp>
#include <smalti/runtime/call.hpp>
#include <smalti/runtime/signature.hpp>
#include <smalti/runtime/specialization.hpp>

namespace smalti::detail::runtime {

/// Whether the executor takes erased calls: by a member `submit`, or as sm::device does.
template <class Executor, class = void>
inline constexpr bool submits = false;
template <class Executor>
inline constexpr bool submits<Executor, std::void_t<decltype(&Executor::submit)>> = true;
#ifdef SMALTI_HAS_RUNTIME
template <>
inline constexpr bool submits<device> = true;
#endif

/// A routine that has members must pass them on, by describe(call&).
template <class Routine, class = void>
inline constexpr bool describes_itself = false;
template <class Routine>
inline constexpr bool describes_itself<Routine, decltype(declared<Routine>().describe(declared<call>()))> = true;

template <class Batch>
inline constexpr bool is_dense_batch = false;
template <class View, bool Interleaved>
inline constexpr bool is_dense_batch<strided_batch<View, Interleaved>> = is_view<View>;
template <class View>
inline constexpr bool is_dense_batch<pointer_batch<View>> = is_view<View>;

template <class T>
inline constexpr scalar_type type_code = is_same<T, float>             ? scalar_type::float32
                                         : is_same<T, double>          ? scalar_type::float64
                                         : is_same<T, complex<float>>  ? scalar_type::complex64
                                         : is_same<T, complex<double>> ? scalar_type::complex128
                                         : is_same<T, half>            ? scalar_type::float16
                                                                       : scalar_type::bfloat16;

/// A transpose is a copy of a transposed view.
constexpr operation erased_as(operation op) { return op == operation::transpose ? operation::copy : op; }

template <operation Op, class First, class... Views>
constexpr bool fit_signature() {
  using T = typename First::scalar;
  constexpr signature roles = signature_of(erased_as(Op));
  if (roles.count() != sizeof...(Views) + 1 || (First::is_static && ... && Views::is_static)) return false;
  int position = 0;
  [[maybe_unused]] const auto is_next = [&](bool is_integer, bool is_real, bool is_scalar) {
    const content holds = roles.each[++position].holds;
    return holds == content::integer ? is_integer : holds == content::real ? is_real : is_scalar;
  };
  return (scalar_traits<T>::supported || (is_float16<T> && Op == operation::gemm)) &&
         (is_next(is_same<typename Views::scalar, int>, is_same<typename Views::scalar, real_of<T>>,
                  is_same<typename Views::scalar, T>) &&
          ...);
}

/// Whether libsmalti takes a call: one that it holds, with some extent that is known only at run time.
template <class Executor, operation Op, class Routine, class... Batches>
constexpr bool takes_call() {
  if constexpr (submits<Executor> &&
                (std::is_empty_v<Routine> || describes_itself<Routine>)&&(is_dense_batch<Batches> && ...)) {
    return fit_signature<Op, typename Batches::item...>();
  } else {
    return false;
  }
}

template <class Call, class T>
void set_scalars(Call& work, T alpha, T beta = T(0)) {
  work.alpha = {real_part(alpha), imag_part(alpha)};
  work.beta = {real_part(beta), imag_part(beta)};
}

template <class Batch>
void describe_operand(operand& X, parameter role, const Batch& given, bool transposes) {
  using view = typename Batch::item;
  const view A = given.shape();
  X.is_reversed = role.is_vector() && view::static_cols != 1;
  transposes = transposes || X.is_reversed;
  X.rows = transposes ? A.cols() : A.rows();
  X.cols = transposes ? A.rows() : A.cols();
  X.form = view::form;
  X.place.row_stride = transposes ? A.col_stride() : A.row_stride();
  X.place.col_stride = transposes ? A.row_stride() : A.col_stride();
  if constexpr (Batch::is_strided) {
    X.place.data = const_cast<typename view::scalar*>(A.data());
    X.place.item_strides[0] = given.stride;
  } else {
    X.place.data = const_cast<typename view::element**>(given.pointers);
    X.place.is_pointers = true;
    X.place.offset = given.offset;
  }
}

/// Runs a call that libsmalti takes, and whose arguments have passed their checks.
template <operation Op, class Executor, class Routine, class First, class... Batches>
status submit(Executor executor, [[maybe_unused]] const Routine& routine, void* results, index_t count, const First& A,
              const Batches&... others) {
  constexpr signature roles = signature_of(erased_as(Op));
  call work{erased_as(Op), type_code<typename First::item::scalar>, executor.regime};
  work.axes = ((A.count == any_count) && ... && (others.count == any_count)) ? 0 : 1;
  work.extents[0] = count;
  work.results = results;
  if constexpr (describes_itself<Routine>) routine.describe(work);
  int position = 0;
  describe_operand(work.operands[position], roles.each[position], A, Op == operation::transpose);
  ((++position, describe_operand(work.operands[position], roles.each[position], others, false)), ...);
  if constexpr (is_same<Executor, device>) {
    return run_on_gpu(work, executor.stream);
  } else {
    return executor.submit(work);
  }
}

}  // namespace smalti::detail::runtime
