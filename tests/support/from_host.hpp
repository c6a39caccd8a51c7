// Subjects that call a routine from the host, on a batch:
//
//   from_host<routine::gesv, double, size<7>, as::pointers, as::raw>()
#pragma once

#include "support/operands.hpp"
#include "support/run.hpp"

namespace support {

template <class Call, int I, std::enable_if_t<(I >= Call::arity), int> = 0>
no_operand host_operand(const arguments& /*given*/) {
  return {};
}

template <class Call, int I, std::enable_if_t<(I < Call::arity), int> = 0>
auto host_operand(const arguments& given) {
  using type = typename Call::template operand<I>;
  using element = typename type::element;
  const operand_data& at = given.operands[I];
  const auto view_of = [&](auto* p) {
    auto stored = type::stored(p, at);
    return Call::routine::template argument<I>(type::formed(stored));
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
  const auto call = [&](auto... results) {
    return Call::routine::call(e, Call::alpha(given), Call::beta(given), host_operand<Call, 0>(given),
                               host_operand<Call, 1>(given), host_operand<Call, 2>(given), host_operand<Call, 3>(given),
                               host_operand<Call, 4>(given), results...);
  };
  if constexpr (Call::routine::host_reports) {
    return call(static_cast<typename Call::result*>(given.results));
  } else {
    return call();
  }
}

template <class Routine, class T, class Size, unsigned... Flags>
subject from_host() {
  using call = call_type<Routine, T, Size, Flags...>;
  return call::described(caller::host, 1, false,
                         [](const executor& where, const sm::launch_config&, const arguments& given) {
                           return run_on(where, [&](auto e) { return call_from_host<call>(e, given); });
                         });
}

/// The same for the GPU alone, which spares compiling the simulator's side.
template <class Routine, class T, class Size, unsigned... Flags>
subject on_gpu() {
  using call = call_type<Routine, T, Size, Flags...>;
  return call::described(caller::host, 1, false,
                         [](const executor& where, const sm::launch_config&, const arguments& given) {
                           return run_on_gpu([&](auto e) { return call_from_host<call>(e, given); }, where.regime);
                         });
}

}  // namespace support
