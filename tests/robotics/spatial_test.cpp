// The spatial algebra against Pinocchio, whose answers scripts/pinocchio_fixtures.py stored in this order.
#include <smalti/robotics/spatial_inertia.hpp>

#include <functional>
#include <type_traits>

#include <smalti/robotics/se3.hpp>

#include "robotics/by_rows.hpp"
#include "support/robots.hpp"

namespace {

using by_rows::row;
using by_rows::table;

static_assert(sizeof(sm::spatial_motion<float>) == sizeof(float[6]));
static_assert(sizeof(sm::spatial_transform<float>) == sizeof(float[12]));
static_assert(sizeof(sm::spatial_inertia<double>) == sizeof(double[10]));
static_assert(!std::is_convertible_v<sm::spatial_motion<float>, sm::spatial_force<float>>);
static_assert(!std::is_invocable_v<std::plus<>, sm::spatial_motion<float>, sm::spatial_force<float>>);
static_assert(!std::is_invocable_v<std::minus<>, sm::spatial_motion<float>, sm::se3_tangent<float>>);
static_assert(!std::is_invocable_v<std::multiplies<>, sm::spatial_inertia<float>, sm::spatial_force<float>>);

struct algebra {
  static constexpr int inputs = 45, outputs = 337;

  template <class T>
  SMALTI_HOST_DEVICE static sm::pose<T> next_pose(by_rows::reader<T>& in) {
    return {in.template matrix<3>(), {in.scalar(), in.scalar(), in.scalar(), in.scalar()}};
  }

  template <class T>
  SMALTI_HOST_DEVICE void operator()(by_rows::reader<T> in, by_rows::writer out) const {
    const sm::spatial_transform<T> X = sm::world_to_body(next_pose(in)), Y = sm::world_to_body(next_pose(in));
    const auto v = sm::to_motion(in.template matrix<6>()), m = sm::to_motion(in.template matrix<6>());
    const auto f = sm::to_force(in.template matrix<6>());
    const T mass = in.scalar();
    const sm::vec3<T> centre = in.template matrix<3>();
    const auto I = sm::spatial_inertia<T>::about_centre(mass, centre, in.template matrix<3, 3>());

    out(sm::to_vector(v + m * 2 - (-v)));
    out(sm::dot(v, f));
    out(sm::to_vector(sm::cross(v, m)));
    out(sm::to_vector(sm::cross(v, f)));
    out(sm::motion_cross_matrix(v));
    out(sm::force_cross_matrix(v));
    out(sm::dual_cross_matrix(f));

    out(sm::to_vector(X * v));
    out(sm::to_vector(X * f));
    out(sm::to_vector(sm::inverse_times(X, v)));
    out(sm::to_vector(sm::inverse_times(X, f)));
    out(sm::motion_transform_matrix(X));
    out(sm::force_transform_matrix(X));
    out(sm::motion_transform_matrix(sm::inverse(X)));
    out(sm::to_vector(Y * X * sm::spatial_transform<T>::identity() * v));

    out(sm::to_vector(I));
    out(sm::to_vector(I * v));
    out(sm::to_matrix(I));
    out(sm::to_vector(X * I));
    out(sm::to_vector(I + sm::inverse(Y) * I));
  }
};

SMALTI_EXECUTOR_SUITE(Spatial);

TEST_P(Spatial, MatchesPinocchio) {
  constexpr int items = 4, width = algebra::inputs + algebra::outputs;
  const row stored = support::read_data("spatial_algebra", std::size_t{items} * width);
  table rows;
  for (auto at = stored.begin(); at != stored.end(); at += width) rows.emplace_back(at, at + algebra::inputs);
  for (const support::precision type : by_rows::precisions) {
    const table found = by_rows::evaluate<algebra>(where(), type, rows);
    for (int k = 0; k < items; ++k) {
      for (int e = 0; e < algebra::outputs; ++e) {
        const double expected = stored[k * width + algebra::inputs + e];
        EXPECT_NEAR(found[k][e], expected, 16 * by_rows::epsilon(type) * (1 + std::abs(expected)))
            << "Number " << e << " of item " << k;
      }
    }
  }
}

/// What the adjoint of a pose does to a tangent, the transform from its body does to a motion.
struct to_the_world {
  static constexpr int outputs = 12;

  template <class T>
  SMALTI_HOST_DEVICE void operator()(by_rows::reader<T> in, by_rows::writer out) const {
    const sm::pose<T> X = algebra::next_pose(in);
    const sm::se3_tangent<T> step = sm::to_tangent(in.template matrix<6>());
    out(sm::se3_adjoint(X) * sm::to_vector(step));
    out(sm::to_vector(sm::to_tangent(sm::inverse_times(sm::world_to_body(X), sm::to_motion(step)))));
  }
};

TEST_P(Spatial, AgreesWithTheTangentsOfPoses) {
  const table given{{1, 0, 0, 0.5, 0.5, 0.5, 0.5, 1, 2, 3, 4, 5, 6}};  // It takes (x, y, z) to (z + 1, x, y).
  EXPECT_EQ(by_rows::evaluate<to_the_world>(where(), support::precision::f32, given)[0],
            (row{3, -4, 6, 6, 4, 5, 3, -4, 6, 6, 4, 5}));
}

struct scaled_inertia {
  static constexpr int outputs = 19;

  template <class T>
  SMALTI_HOST_DEVICE void operator()(by_rows::reader<T> in, by_rows::writer out) const {
    const auto I = sm::to_inertia(in.template matrix<10, 1>());
    out(sm::to_vector(T(3) * I));
    out((I / T(0.5)).rotational());
  }
};

TEST_P(Spatial, AnInertiaScalesWithItsTenParameters) {
  EXPECT_EQ(by_rows::evaluate<scaled_inertia>(where(), support::precision::f32, {{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}})[0],
            (row{3, 6, 9, 12, 15, 18, 21, 24, 27, 30, 10, 12, 16, 12, 14, 18, 16, 18, 20}));
}

}  // namespace
