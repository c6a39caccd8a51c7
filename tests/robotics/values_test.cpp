// Small matrices, the operators of all the values, the storage of quaternions and poses, and angles.
#include <cmath>
#include <limits>

#include <smalti/robotics/angles.hpp>
#include <smalti/robotics/costs.hpp>
#include <smalti/robotics/spatial_inertia.hpp>

#include "arch/per_thread.hpp"

namespace {

static_assert(sizeof(sm::mat3<float>) == sizeof(float[9]) && sizeof(sm::quaternion<float>) == sizeof(float[4]) &&
              sizeof(sm::pose<double>) == sizeof(double[7]) && sizeof(sm::se3_tangent<double>) == sizeof(double[6]));

template <class T, int Rows, int Cols>
std::vector<double> all(const sm::small_matrix<T, Rows, Cols>& A) {
  return {A.data(), A.data() + Rows * Cols};
}

using list = std::vector<double>;

/// Each kind of Result works itself out, from the number of its thread.
template <class Result>
struct work_out {
  SMALTI_HOST_DEVICE Result operator()(int number) const { return Result::at(number); }
};

template <class Result>
std::vector<Result> in_kernel(const support::executor& where, int threads = 1) {
  return per_thread::results<Result>(where, {1, threads}, work_out<Result>{});
}

SMALTI_EXECUTOR_SUITE(RoboticsValues);

struct arithmetic {
  sm::small_matrix<float, 2, 2> product;
  sm::small_matrix<float, 2, 3> combined, by_rows;
  sm::mat3<float> patched;
  sm::vec3<float> cross, by_skew, backwards;
  sm::vec6<float> tangent;
  float dot;

  SMALTI_HOST_DEVICE static arithmetic at(int /*number*/) {
    const sm::small_matrix<float, 2, 3> A{1, 2, 3, 4, 5, 6};
    const sm::vec3<float> x{1, 2, 3}, y{-4, 5, 7};
    arithmetic found{};
    found.product = A * A.transpose();
    found.combined = 3 * A - A * 0.5F + -A / 2;
    found.by_rows = sm::load(sm::matrix<2, 3, sm::layout::row_major>(A.data()));
    found.patched = sm::mat3<float>::identity();
    found.patched.set_block(1, 0, A.block<1, 2>(1, 1));
    found.cross = sm::cross(x, y);
    found.by_skew = skew(x) * y;
    sm::store(x, sm::vector<3>(found.backwards.data(), -1));
    const sm::se3_tangent<float> a{x, y}, b{y, x};
    found.tangent = to_vector(2 * a + b * 3 - a);
    found.dot = sm::dot(x, y);
    return found;
  }
};

TEST_P(RoboticsValues, DoArithmetic) {
  const arithmetic found = in_kernel<arithmetic>(where())[0];
  EXPECT_EQ(all(found.product), (list{35, 44, 44, 56}));
  EXPECT_EQ(all(found.combined), (list{2, 4, 6, 8, 10, 12}));
  EXPECT_EQ(all(found.by_rows), (list{1, 4, 2, 5, 3, 6}));
  EXPECT_EQ(all(found.patched), (list{1, 4, 0, 0, 6, 0, 0, 0, 1}));
  EXPECT_EQ(all(found.cross), (list{-1, -19, 13}));
  EXPECT_EQ(all(found.by_skew), (list{-1, -19, 13}));
  EXPECT_EQ(all(found.backwards), (list{3, 2, 1}));
  EXPECT_EQ(all(found.tangent), (list{-11, 17, 24, -1, 11, 16}));
  EXPECT_EQ(found.dot, 27);
}

/// Each member is 5 times what it starts as.
struct fivefold {
  sm::vec3<float> vector, cost;
  sm::vec6<float> tangent, force;
  sm::small_matrix<float, 10> inertia;

  template <class Value>
  SMALTI_HOST_DEVICE static Value by_every_operator(const Value& a) {
    Value sum = 3 * a - a * 0.5F + -a / 2;
    sum += sum;
    sum *= 4;
    sum -= a;
    return sum /= 3;
  }

  SMALTI_HOST_DEVICE static fivefold at(int /*number*/) {
    const sm::vec3<float> x{1, 2, 3}, y{4, 5, 6};
    const auto cost = by_every_operator(sm::scalar_cost<float>{1, 2, 3});
    return {by_every_operator(x),
            {cost.value, cost.gradient, cost.hessian},
            to_vector(by_every_operator(sm::se3_tangent<float>{x, y})),
            to_vector(by_every_operator(sm::spatial_force<float>{x, y})),
            to_vector(by_every_operator(sm::spatial_inertia<float>{0, x, 4, 5, 6, 7, 8, 9}))};
  }
};

TEST_P(RoboticsValues, ShareTheirOperators) {
  const fivefold found = in_kernel<fivefold>(where())[0];
  EXPECT_EQ(all(found.vector), (list{5, 10, 15}));
  EXPECT_EQ(all(found.cost), (list{5, 10, 15}));
  EXPECT_EQ(all(found.tangent), (list{5, 10, 15, 20, 25, 30}));
  EXPECT_EQ(all(found.force), (list{5, 10, 15, 20, 25, 30}));
  EXPECT_EQ(all(found.inertia), (list{0, 5, 10, 15, 20, 25, 30, 35, 40, 45}));
}

/// Each thread has its own scale, from the subnormal numbers to nearly the largest.
template <class T>
struct lengths {
  T scale, norm;
  sm::quaternion<T> normalized, inexact, huge;  // The type cannot hold the lengths of the last two.

  SMALTI_HOST_DEVICE static lengths at(int number) {
    T scale = T(sizeof(T) == 4 ? 0x1p-149 : 0x1p-1074);
    for (int n = 0; n < number; ++n) scale *= T(sizeof(T) == 4 ? 0x1p7 : 0x1p53);
    const T top = sm::detail::scalar_traits<T>::largest;
    return {scale, sm::norm(scale * sm::vec3<T>{2, -3, 6}),
            sm::normalized(sm::quaternion<T>{scale, -scale, scale, scale}),
            sm::normalized(sm::quaternion<T>{scale, 0, 0, scale}), sm::normalized(sm::quaternion<T>{top, 0, 0, top})};
  }
};

template <class T>
void check_lengths(const support::executor& where) {
  for (const lengths<T>& found : in_kernel<lengths<T>>(where, 40)) {
    const sm::quaternion<T> q = found.normalized;
    EXPECT_EQ(found.norm, 7 * found.scale);
    EXPECT_EQ((list{q.x, q.y, q.z, q.w}), (list{0.5, -0.5, 0.5, 0.5})) << found.scale;
    EXPECT_NEAR(found.inexact.w, std::sqrt(0.5), std::numeric_limits<T>::epsilon()) << found.scale;
    EXPECT_NEAR(found.huge.w, std::sqrt(0.5), std::numeric_limits<T>::epsilon()) << found.scale;
  }
}

TEST_P(RoboticsValues, HaveLengthsAtEveryScale) {
  check_lengths<float>(where());
  check_lengths<double>(where());
}

struct storage {
  sm::small_matrix<double, 4> loaded_wxyz, stored_wxyz;
  sm::small_matrix<double, 7> pose_loaded_wxyz, pose_stored_wxyz;

  SMALTI_HOST_DEVICE static storage at(int /*number*/) {
    const double given[] = {1, 2, 3, 4, 5, 6, 7};
    const auto four = sm::vector<4>(&given[0]);
    const auto seven = sm::vector<7>(&given[0]);
    storage found{};
    sm::store(sm::load_quaternion(four, sm::wxyz{}), sm::vector<4>(found.loaded_wxyz.data()));
    sm::store(sm::load_quaternion(four), sm::vector<4>(found.stored_wxyz.data()), sm::wxyz{});
    sm::store(sm::load_pose(seven, sm::wxyz{}), sm::vector<7>(found.pose_loaded_wxyz.data()));
    sm::store(sm::load_pose(seven), sm::vector<7>(found.pose_stored_wxyz.data()), sm::wxyz{});
    return found;
  }
};

TEST_P(RoboticsValues, AreStoredInEitherOrder) {
  const storage found = in_kernel<storage>(where())[0];
  EXPECT_EQ(all(found.loaded_wxyz), (list{2, 3, 4, 1}));
  EXPECT_EQ(all(found.stored_wxyz), (list{4, 1, 2, 3}));
  EXPECT_EQ(all(found.pose_loaded_wxyz), (list{1, 2, 3, 5, 6, 7, 4}));
  EXPECT_EQ(all(found.pose_stored_wxyz), (list{1, 2, 3, 7, 4, 5, 6}));
}

/// Multiples of a quarter turn and their neighbours, and then angles of every size.
template <class T>
struct wrapping {
  T angle, wrapped;

  SMALTI_HOST_DEVICE static wrapping at(int number) {
    const int quarters = number / 3 - 21, neighbour = number % 3 - 1;
    T angle = quarters * arch::pi<T> / 2 * (1 + neighbour * sm::detail::scalar_traits<T>::epsilon);
    if (number >= 128) angle = arch::exp(T(number - 256) / 3) * T(number % 2 == 0 ? 1 : -1);
    return {angle, sm::wrap_angle(angle)};
  }
};

template <class T>
void check_wrapping(const support::executor& where) {
  constexpr T pi = arch::pi<T>;
  for (const auto [angle, wrapped] : in_kernel<wrapping<T>>(where, 512)) {
    const long double a = angle, b = wrapped;
    EXPECT_TRUE(wrapped > -pi && wrapped <= pi) << angle;
    EXPECT_TRUE(wrapped == angle || angle <= -pi || angle > pi) << angle;
    EXPECT_LE(std::hypot(std::cos(a) - std::cos(b), std::sin(a) - std::sin(b)), 6 * std::numeric_limits<T>::epsilon())
        << angle;
  }
}

TEST_P(RoboticsValues, WrapAnglesOfEverySize) {
  check_wrapping<float>(where());
  check_wrapping<double>(where());
}

struct arcs {
  double across, back, start, before_cut, past_cut, end, opposite, infinite;

  SMALTI_HOST_DEVICE static arcs at(int /*number*/) {
    const auto along = [](double fraction) { return sm::interpolate_angle(3.0, -3.0, fraction); };
    return {sm::angle_error(-3.0, 3.0),
            sm::angle_error(3.0, -3.0),
            along(0),
            along(0.25),
            along(0.75),
            along(1),
            sm::interpolate_angle(0.0, -arch::pi<double>, 0.5),
            sm::wrap_angle(arch::infinity<double>())};
  }
};

TEST_P(RoboticsValues, JoinAnglesByTheShorterArc) {
  const double pi = std::acos(-1.0), gap = 2 * pi - 6;
  const arcs found = in_kernel<arcs>(where())[0];
  EXPECT_NEAR(found.across, gap, 1e-15);
  EXPECT_NEAR(found.back, -gap, 1e-15);
  EXPECT_EQ(found.start, 3);
  EXPECT_DOUBLE_EQ(found.before_cut, 3 + gap / 4);
  EXPECT_DOUBLE_EQ(found.past_cut, -3 - gap / 4);
  EXPECT_DOUBLE_EQ(found.end, -3);
  EXPECT_DOUBLE_EQ(found.opposite, pi / 2);
  EXPECT_TRUE(std::isnan(found.infinite));
}

struct wound_angles {
  float far, close, overflowing, end;

  SMALTI_HOST_DEVICE static wound_angles at(int /*number*/) {
    return {sm::angle_error(1e6F, 0.1F), sm::angle_error(100 + 0x1p-17F, 100.0F), sm::angle_error(3e38F, -3e38F),
            sm::interpolate_angle(1e4F, 0.1F, 1)};
  }
};

TEST_P(RoboticsValues, KeepTheDigitsOfAnglesOfManyTurns) {
  const auto wrapped = [](double angle) { return std::atan2(std::sin(angle), std::cos(angle)); };
  const wound_angles found = in_kernel<wound_angles>(where())[0];
  EXPECT_NEAR(found.far, wrapped(1e6 - 0.1F), 1e-6);
  EXPECT_EQ(found.close, 0x1p-17F);
  EXPECT_NEAR(found.overflowing, wrapped(2.0 * 3e38F), 2e-6);
  EXPECT_NEAR(found.end, 0.1, 1e-6);
}

}  // namespace
