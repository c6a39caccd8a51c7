// An executor that asks libsmalti which kernel a call would take.
#pragma once

#include <string>

#include <smalti/host/launch.hpp>
#include <smalti/runtime/call.hpp>

namespace smalti {

/// In place of sm::device, for a call that libsmalti takes: the call launches nothing, and sets `*text` to a few lines
/// on its kernel and the reason for it. It compiles what the real call would.
struct explainer {
  using executor_tag = void;

  std::string* text = nullptr;
  smalti::regime regime = smalti::regime::by_count;

  status submit(const detail::runtime::call& work) const {
    if (text == nullptr) return {status_code::invalid_problem, "explainer: text is a null pointer."};
    return detail::runtime::explain_on_gpu(work, *text);
  }
};

namespace detail {

template <bool IsErased>
status refuse_to_explain() {
  static_assert(IsErased,
                "smalti: sm::explainer is for the calls that libsmalti takes, with run-time sizes. For static sizes, "
                "use sm::explain or sm::plan_gemm.");
  return {};
}

}  // namespace detail

template <class Kernel>
status launch(explainer /*asker*/, const launch_config& /*config*/, Kernel /*kernel*/) {
  return detail::refuse_to_explain<sizeof(Kernel) == 0>();
}

}  // namespace smalti
