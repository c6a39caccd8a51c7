// docs/routines/lie.md, spatial.md and costs.md.
#include <cstddef>

#include <smalti/sim.hpp>

#include "common.hpp"

namespace robotics {

using vec3 = sm::vec3<float>;
using vec6 = sm::vec6<float>;
using mat3 = sm::mat3<float>;
using mat4 = sm::mat4<float>;
using mat6 = sm::mat6<float>;
using quaternion = sm::quaternion<float>;
using pose = sm::pose<float>;
using tangent = sm::se3_tangent<float>;
using motion = sm::spatial_motion<float>;
using force = sm::spatial_force<float>;
using transform = sm::spatial_transform<float>;
using inertia = sm::spatial_inertia<float>;
using sphere = sm::sphere<float>;
using box = sm::box<float>;
using segment = sm::segment<float>;
using cost = sm::scalar_cost<float>;

template <class T, std::size_t Count>
constexpr bool is_floats = std::is_aggregate_v<T> && sizeof(T) == Count * sizeof(float);

static_assert(is_floats<vec3, 3> && is_floats<vec6, 6> && is_floats<mat3, 9> && is_floats<mat6, 36>);
static_assert(is_floats<quaternion, 4> && offsetof(quaternion, y) == 4 && offsetof(quaternion, z) == 8);
static_assert(offsetof(quaternion, w) == 12);
static_assert(is_floats<pose, 7> && offsetof(pose, rotation) == 12);
static_assert(is_floats<tangent, 6> && offsetof(tangent, angular) == 12);
static_assert(is_floats<motion, 6> && offsetof(motion, linear) == 12);
static_assert(is_floats<force, 6> && offsetof(force, linear) == 12);
static_assert(is_floats<transform, 12> && offsetof(transform, origin) == 36);
static_assert(is_floats<inertia, 10> && offsetof(inertia, first_moment) == 4 && offsetof(inertia, xx) == 16);
static_assert(offsetof(inertia, xy) == 20 && offsetof(inertia, yy) == 24 && offsetof(inertia, xz) == 28);
static_assert(offsetof(inertia, yz) == 32 && offsetof(inertia, zz) == 36);
static_assert(is_floats<sphere, 4> && offsetof(sphere, radius) == 12 && is_floats<box, 3>);
static_assert(is_floats<segment, 6> && offsetof(segment, end) == 12);
static_assert(cost{1, 2, 3}.value == 1 && cost{1, 2, 3}.gradient == 2 && cost{1, 2, 3}.hessian == 3);

template <class T>
void arithmetic(T a, const T& b) {
  expect<T>(a + b, a - b, -a, 2.0F * a, a * 2.0F, a / 2.0F);
  a += b;
  a -= b;
  a *= 2.0F;
  a /= 2.0F;
}

template void arithmetic(mat3, const mat3&);
template void arithmetic(tangent, const tangent&);
template void arithmetic(motion, const motion&);
template void arithmetic(force, const force&);
template void arithmetic(inertia, const inertia&);
template void arithmetic(cost, const cost&);

void small_matrices(sm::small_matrix<float, 2, 3> A, const float* in, float* out) {
  const vec3 v{1, 2, 3};
  expect<sm::small_matrix<float, 2, 1>>(A * v, A.block<2, 1>(0, 1));
  expect<sm::small_matrix<float, 3, 2>>(A.transpose(), sm::load(sm::matrix<3, 2>(in)));
  A.set_block(0, 1, A * v);
  A(0, 1) = v[2];
  expect<float*>(A.data());
  expect<float>(sm::dot(v, v), sm::norm(v));
  expect<vec3>(sm::cross(v, v));
  expect<mat3>(sm::skew(v), mat3::identity());
  sm::store(A, sm::matrix<2, 3>(out));
}

void rotations(const quaternion& q, const mat3& R, const vec3& phi, const float* in, float* out) {
  expect<float>(q.x, q.y, q.z, q.w, sm::angle_between(q, q));
  expect<quaternion>(q * q, sm::conjugate(q), sm::normalized(q), sm::to_quaternion(R));
  expect<quaternion>(sm::quaternion_exp(phi), sm::retract(q, phi));
  expect<quaternion>(sm::load_quaternion(sm::vector<4>(in)), sm::load_quaternion(sm::vector<4>(in), sm::wxyz{}));
  sm::store(q, sm::vector<4>(out));
  sm::store(q, sm::vector<4>(out), sm::wxyz{});
  expect<vec3>(sm::rotate(q, phi), sm::quaternion_log(q), sm::so3_log(R));
  expect<vec3>(sm::orientation_error(q, q), sm::orientation_error(q, q, sm::reference_frame::world));
  expect<mat3>(sm::to_matrix(q), sm::so3_exp(phi), sm::so3_left_jacobian(phi), sm::so3_right_jacobian(phi));
  expect<mat3>(sm::so3_left_jacobian_inverse(phi), sm::so3_right_jacobian_inverse(phi));
  expect<float>(sm::wrap_angle(1.0F), sm::angle_error(1.0F, 2.0F), sm::interpolate_angle(1.0F, 2.0F, 0.5F));
}

void poses(const pose& X, const tangent& step, const vec3& point, const float* in, float* out) {
  expect<vec3>(X.translation, step.linear, step.angular, X * point);
  expect<quaternion>(X.rotation);
  expect<pose>(pose::identity(), X * X, sm::inverse(X), sm::to_pose(mat4{}), sm::se3_exp(step), sm::retract(X, step));
  expect<pose>(sm::load_pose(sm::vector<7>(in)), sm::load_pose(sm::vector<7>(in), sm::wxyz{}));
  sm::store(X, sm::vector<7>(out));
  sm::store(X, sm::vector<7>(out), sm::wxyz{});
  expect<tangent>(sm::se3_log(X), sm::difference(X, X), sm::to_tangent(vec6{}));
  expect<tangent>(sm::pose_error(X, X), sm::pose_error(X, X, sm::reference_frame::world));
  expect<vec6>(sm::to_vector(step));
  expect<mat4>(sm::to_matrix(X));
  expect<mat6>(sm::se3_adjoint(X), sm::retract_pose_jacobian(step), sm::retract_step_jacobian(step));
  sm::retract_pose_jacobian_derivative(step, sm::tensor<6, 6, 6>(out));
  sm::retract_step_jacobian_derivative(step, sm::tensor<6, 6, 6>(out));
}

void point_clouds(const pose& X, const float* in, float* out) {
  const auto stored = sm::vector<7>(in);
  const auto points = sm::matrix<3, 5>(in);
  const auto moved = sm::matrix<3, 5>(out);
  expect<int>(sm::transform_points(sm::thread{}, X, points, moved));
  expect<int>(sm::transform_points(sm::thread{}, stored, points, moved));
  expect<sm::status>(sm::transform_points(sm::simulator{}, X, many(points), many(moved)));
  expect<sm::status>(sm::transform_points(sm::simulator{}, many(stored), points, many(moved)));
}

void spatial_algebra(const motion& v, const force& f, const transform& X, const inertia& body) {
  expect<vec3>(v.angular, v.linear, f.angular, f.linear, X.origin, body.first_moment);
  expect<mat3>(X.rotation, body.rotational());
  expect<float>(body.mass, body.xx, body.xy, body.yy, body.xz, body.yz, body.zz, sm::dot(v, f));
  expect<motion>(sm::cross(v, v), X * v, sm::inverse_times(X, v), sm::to_motion(vec6{}), sm::to_motion(tangent{}));
  expect<force>(sm::cross(v, f), X * f, sm::inverse_times(X, f), body * v, sm::to_force(vec6{}));
  expect<transform>(X * X, sm::inverse(X), sm::world_to_body(pose{}));
  expect<inertia>(X * body, sm::to_inertia(sm::small_matrix<float, 10, 1>{}));
  expect<inertia>(inertia::about_centre(2, vec3{}, mat3{}), inertia::about_origin(2, vec3{}, mat3{}));
  expect<mat6>(sm::motion_cross_matrix(v), sm::force_cross_matrix(v), sm::dual_cross_matrix(f));
  expect<mat6>(sm::motion_transform_matrix(X), sm::force_transform_matrix(X), sm::to_matrix(body));
  expect<vec6>(sm::to_vector(v), sm::to_vector(f));
  expect<sm::small_matrix<float, 10, 1>>(sm::to_vector(body));
  expect<tangent>(sm::to_tangent(v));
}

void geometry(const sphere& ball, const box& crate, const segment& rod, const pose& X) {
  const auto gap = sm::signed_distance(ball, ball);
  const auto pair = sm::closest_points(rod, rod);
  expect<sm::separation<float>>(gap, sm::signed_distance(ball, crate), sm::signed_distance(ball, crate, X));
  expect<sm::point_pair<float>>(pair);
  expect<float>(ball.radius, gap.distance, pair.s, pair.t, pair.distance);
  expect<vec3>(ball.centre, crate.half_extents, rod.start, rod.end, gap.gradient, pair.first, pair.second);
  expect<sphere>(X * ball);
  expect<mat3>(sm::frame_from_normal(vec3{0, 0, 1}));
}

/// The first argument sets the precision, so the others may be of another type.
void costs(float x, double lambda, double rho, double cap) {
  expect<cost>(sm::interval_violation(x, -1, 1));
  expect<cost>(sm::lagrangian_equality(x, lambda, rho), sm::lagrangian_equality(x, lambda, rho, cap));
  expect<cost>(sm::lagrangian_hinge(x, lambda, rho), sm::lagrangian_hinge(x, lambda, rho, cap));
  expect<cost>(sm::lagrangian_interval(x, -1, 1, lambda, rho), sm::lagrangian_interval(x, -1, 1, lambda, rho, cap));
  expect<cost>(sm::relaxed_barrier(x, 2, 0.5), sm::relaxed_barrier(x, -1, 1, 2, 0.5));
  expect<cost>(sm::smooth_hinge(x, 0.5), sm::log_cosh(x));
}

void cone(sm::thread s, const float* in, float* out) {
  const auto x = sm::vector<3>(in), lambda = sm::vector<3>(in + 3);
  const auto y = sm::vector<3>(out);
  const auto H = sm::matrix<3, 3>(out);
  expect<int>(sm::project_cone(s, x, y), sm::project_cone(s, x, y, H));
  expect<float>(sm::cone_violation(s, x), sm::cone_violation(s, x, y), sm::cone_violation(s, x, y, H));
  expect<float>(sm::lagrangian_cone(s, x, lambda, 2), sm::lagrangian_cone(s, x, lambda, 2, y));
  expect<float>(sm::lagrangian_cone(s, x, lambda, 2, y, H));
}

}  // namespace robotics
