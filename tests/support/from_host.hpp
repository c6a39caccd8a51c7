// Subjects that call a routine from the host, on a batch:
//
//   from_host<routine::gesv, double, size<7>, as::pointers, as::raw>()
#pragma once

#include "support/operands.hpp"
#include "support/run.hpp"

namespace support {

template <class Call, int I>
auto host_operand(const arguments& given) {
  using type = typename Call::template operand<I>;
  using element = typename type::element;
  const operand_data& at = given.operands[I];
  const auto view_of = [&](auto* p) {
    auto stored = type::stored(p, at);
    return type::formed(stored);
  };
  [[maybe_unused]] auto* p = static_cast<element*>(at.data);
  if constexpr (type::template has<as::raw>) {
    return p;
  } else if constexpr (type::template has<as::plain>) {
    return view_of(p);
  } else if constexpr (type::template has<as::pointers>) {
    return sm::batch(view_of(static_cast<element* const*>(at.data)), given.count);
  } else if constexpr (type::template has<as::interleaved>) {
    return at.usual_stride ? sm::interleaved(view_of(p), given.count)
                           : sm::interleaved(view_of(p), given.count, at.stride);
  } else {
    return at.usual_stride ? sm::batch(view_of(p), given.count) : sm::batch(view_of(p), given.count, at.stride);
  }
}

template <class Call, class Executor>
sm::status call_from_host(Executor e, const arguments& given) {
  constexpr routine which = Call::which;
  [[maybe_unused]] const auto alpha = static_cast<typename Call::scalar>(given.alpha);
  [[maybe_unused]] const auto beta = static_cast<typename Call::scalar>(given.beta);
  [[maybe_unused]] auto* results = static_cast<typename Call::result*>(given.results);
  const auto A = host_operand<Call, 0>(given);
  [[maybe_unused]] const auto B = host_operand<Call, (Call::arity > 1 ? 1 : 0)>(given);
  [[maybe_unused]] const auto C = host_operand<Call, Call::arity - 1>(given);
  if constexpr (which == routine::dot) {
    return sm::dot(e, A, B, results);
  } else if constexpr (which == routine::nrm2) {
    return sm::nrm2(e, A, results);
  } else if constexpr (which == routine::gemv) {
    return sm::gemv(e, alpha, A, B, beta, C);
  } else if constexpr (which == routine::gemm) {
    return sm::gemm(e, alpha, A, B, beta, C);
  } else if constexpr (which == routine::trsv) {
    return sm::trsv(e, A, B);
  } else if constexpr (which == routine::trsm) {
    return sm::trsm(e, alpha, A, B);
  } else if constexpr (which == routine::potrf) {
    return sm::potrf(e, A, results);
  } else if constexpr (which == routine::potrs) {
    return sm::potrs(e, A, B);
  } else if constexpr (which == routine::posv) {
    return sm::posv(e, A, B, results);
  } else if constexpr (which == routine::getrf) {
    return sm::getrf(e, A, B, results);
  } else if constexpr (which == routine::getrs) {
    return sm::getrs(e, A, B, C, results);
  } else {
    static_assert(which == routine::gesv, "This routine has no host form.");
    return sm::gesv(e, A, B, C, results);
  }
}

template <routine Which, class T, class Size, unsigned... Flags>
subject from_host() {
  using call = call_type<Which, T, Size, Flags...>;
  return call::described(caller::host, 1, false,
                         [](const executor& where, const sm::launch_config&, const arguments& given) {
                           return run_on(where, [&](auto e) { return call_from_host<call>(e, given); });
                         });
}

/// The same for the GPU alone, which spares compiling the simulator's side.
template <routine Which, class T, class Size, unsigned... Flags>
subject on_gpu() {
  using call = call_type<Which, T, Size, Flags...>;
  return call::described(caller::host, 1, false, [](const executor&, const sm::launch_config&, const arguments& given) {
    return run_on_gpu([&](auto e) { return call_from_host<call>(e, given); });
  });
}

}  // namespace support
