// The types that a program can name, and the defaults among the enumerators.
#include <complex>

#include <smalti/nvidia.hpp>
#include <smalti/sim.hpp>

#include "common.hpp"

namespace {

[[maybe_unused]] void results() {
  expect<sm::givens_rotation<float>>(sm::rotg(1.0F, 2.0F));
  const sm::modified_givens<double> modified = sm::rotmg(1.0, 2.0, 3.0, 4.0);
  expect<sm::modified_rotation<double>>(modified.H);
  expect<sm::keyed_index<float, int>>(sm::argmax(sm::thread{}, 1.0F, 2));
  expect<sm::requirements>(sm::requirements_of<float>(sm::operation::potrf, sm::warp{}, 2));
  expect<sm::nvidia::requirements>(sm::nvidia::requirements_of<float>(sm::operation::dot, sm::nvidia::warp{}, 2));
}

[[maybe_unused]] void launches() {
  const sm::launch_config config{sm::dims{2, 3}, sm::dims{4, 5, 6}, 7};
  expect<sm::dims>(config.grid, config.block, sm::thread_index());
  expect<std::size_t>(config.shared_bytes);
}

template <class Scope>
void own_routine(Scope scope) {
  expect<Scope>(sm::with_trailing_sync(scope), sm::with_trailing_sync(sm::no_trailing_sync(scope)));
  sm::trailing_sync(scope);
  sm::trailing_sync(sm::no_trailing_sync(scope));
}

[[maybe_unused]] void own_routines() {
  own_routine(sm::thread{});
  own_routine(sm::lanes<4>{});
  own_routine(sm::block{});
  own_routine(sm::tuned{});
  own_routine(sm::nvidia::thread{});
  own_routine(sm::nvidia::warp{});
  own_routine(sm::nvidia::block<64>{});
  expect<float>(sm::real_of<float>{}, sm::real_of<complex_float>{});
  expect<double>(sm::real_of<const double>{}, sm::real_of<const std::complex<double>>{});
}

[[maybe_unused]] void defaults(const float* in) {
  static_assert(sm::device{}.regime == sm::regime::by_count);
  static_assert(sm::split_k{}.reduction == sm::reduction::automatic);
  expect<sm::status_code>(sm::status_code::success);
  expect<sm::libraries>(sm::libraries::native);
  expect<sm::reference_frame>(sm::reference_frame::local);
  expect<sm::quaternion<float>>(sm::load_quaternion(sm::vector<4>(in), sm::xyzw{}));
  expect<sm::nvidia::policy>(sm::nvidia::when_faster);
}

}  // namespace
