// The cone's routines against a search in long double, and their derivatives against finite differences of it.
#include <smalti/robotics/cone.hpp>

#include <algorithm>

#include "robotics/by_rows.hpp"
#include "support/generator.hpp"

namespace {

using by_rows::real;
using by_rows::row;
using by_rows::table;
using point = std::vector<real>;

constexpr double penalty = 2.5;

/// A problem's numbers: x, then for each routine a vector and a matrix, then what each routine returned. The first
/// vector starts as x and the last as the multiplier, and both are overwritten in place.
struct places {
  int n;

  SMALTI_HOST_DEVICE int vector(int routine) const { return n + routine * (n + n * n); }
  SMALTI_HOST_DEVICE int matrix(int routine) const { return vector(routine) + n; }
  SMALTI_HOST_DEVICE int result(int routine) const { return vector(3) + routine; }
  SMALTI_HOST_DEVICE int size() const { return result(3); }
};

template <class Scope, class T>
struct all_three {
  static constexpr int max_threads = Scope::static_size == sm::dynamic ? 1024 : 96;

  T* data;
  places at;

  SMALTI_HOST_DEVICE void operator()() const {
    const Scope scope{};
    T* mine = data + sm::problem_index(scope) * at.size();
    const auto x = sm::vector(static_cast<const T*>(mine), at.n);
    const auto y = [&](int routine) { return sm::vector(mine + at.vector(routine), at.n); };
    const auto M = [&](int routine) { return sm::matrix(mine + at.matrix(routine), at.n, at.n); };
    const T results[] = {static_cast<T>(sm::project_cone(scope, y(0), y(0), M(0))),
                         sm::cone_violation(scope, x, y(1), M(1)),
                         sm::lagrangian_cone(scope, x, y(2), penalty, y(2), M(2))};
    for (int r = 0; r < 3; ++r) {
      if (scope.rank() == scope.size() - 1) sm::vector(mine, at.size())[at.result(r)] = results[r];
    }
  }
};

/// Each row is x and then the multiplier. There must be enough rows to fill the blocks.
template <class Scope, class T, int Threads, int Y = 1, int Z = 1>
table solve(const support::executor& where, const table& problems) {
  const places at{static_cast<int>(problems[0].size() / 2)};
  std::vector<T> values(problems.size() * at.size(), support::not_a_number);
  for (std::size_t k = 0; k < problems.size(); ++k) {
    for (int i = 0; i < at.n; ++i) {
      values[k * at.size() + i] = values[k * at.size() + at.vector(0) + i] = static_cast<T>(problems[k][i]);
      values[k * at.size() + at.vector(2) + i] = static_cast<T>(problems[k][at.n + i]);
    }
  }
  const support::buffer<T> data(where, values);
  const int blocks = static_cast<int>(problems.size()) / (Scope::is_block ? 1 : Threads / Scope::static_size);
  EXPECT_TRUE(support::succeeded(support::run(where, {blocks, {Threads, Y, Z}}, all_three<Scope, T>{data.data(), at})));
  values = data.read();
  table found;
  for (auto first = values.begin(); first != values.end(); first += at.size())
    found.emplace_back(first, first + at.size());
  return found;
}

struct subject {
  table (*solve)(const support::executor&, const table&);
  support::precision type;
};

const subject subjects[] = {
    {solve<sm::thread, double, 8>, support::precision::f64},
    {solve<sm::lanes<4>, float, 32>, support::precision::f32},
    {solve<sm::block<>, double, 1>, support::precision::f64},
    {solve<sm::block<>, double, 31>, support::precision::f64},
    {solve<sm::block<>, double, 33>, support::precision::f64},
    {solve<sm::block<>, double, 96>, support::precision::f64},
    {solve<sm::block<>, double, 1024>, support::precision::f64},
    {solve<sm::block<>, double, 5, 7>, support::precision::f64},
    {solve<sm::block<>, double, 3, 5, 4>, support::precision::f64},
#ifdef SMALTI_WIDE_TESTS
    {solve<sm::thread, float, 8>, support::precision::f32},
    {solve<sm::warp, float, 64>, support::precision::f32},
    {solve<sm::block<96>, float, 96>, support::precision::f32},
    {solve<sm::tuned, float, 64>, support::precision::f32},
#endif
};

real squares(const point& x, std::size_t first) {
  real sum = 0;
  for (std::size_t i = first; i < x.size(); ++i) sum += x[i] * x[i];
  return sum;
}

/// The cone's slice at each height is a ball. Bisects for the height at which the distance to it stops falling.
point nearest(point x) {
  const real radius = std::sqrt(squares(x, 1));
  real low = 0, high = std::abs(x[0]) + radius;
  for (int step = 0; step < 70; ++step) {
    const real height = (low + high) / 2;
    (height - x[0] < std::max(radius - height, 0.0L) ? low : high) = height;
  }
  for (real& element : x) element *= radius > low ? low / radius : 1;
  x[0] = low;
  return x;
}

real violation_of(const point& x) { return std::max(std::sqrt(squares(x, 1)) - x[0], 0.0L); }

real lagrangian(const point& x, const point& multiplier) {
  point shifted = multiplier;
  for (std::size_t i = 0; i < x.size(); ++i) shifted[i] -= penalty * x[i];
  return (squares(nearest(shifted), 0) - squares(multiplier, 0)) / (2 * penalty);
}

point moved(point x, int i, real step) {
  x[i] += step;
  return x;
}

/// What the kernel should leave. Above a length of five it has no Hessians, which would take too long.
point expected_for(const row& problem) {
  const places at{static_cast<int>(problem.size() / 2)};
  const point x(problem.begin(), problem.begin() + at.n), multiplier(problem.begin() + at.n, problem.end());
  const auto cost = [&](int r, const point& z) { return r == 1 ? violation_of(z) : lagrangian(z, multiplier); };
  const auto element = [&](int r, const point& z, int i) {
    if (r == 0) return nearest(z)[i];
    return by_rows::slope_at_zero([&](real step) { return cost(r, moved(z, i, step)); }, 0x1p-12L);
  };
  point all(at.size(), support::not_a_number);
  std::copy(x.begin(), x.end(), all.begin());
  for (int r = 0; r < 3; ++r) {
    all[at.result(r)] = r == 0 ? 0 : cost(r, x);
    for (int i = 0; i < at.n; ++i) {
      all[at.vector(r) + i] = element(r, x, i);
      for (int j = 0; j < at.n && (at.n <= 5 || (r == 0 && (i + j) % 7 == 0)); ++j) {
        const auto along = [&](real step) { return element(r, moved(x, j, step), i); };
        all[at.matrix(r) + i + j * at.n] = by_rows::slope_at_zero(along, 0x1p-12L);
      }
    }
  }
  return all;
}

/// Both x and multiplier - penalty x fall inside the cone, opposite to it, and between at both signs of the height.
table ordinary_problems(int n) {
  support::generator random(support::precision::f32, n);
  table problems;
  for (const double slope : {-3.0, -1.5, -0.5, -0.125, 0.125, 0.5, 1.5, 3.0}) {
    row numbers = random.uniform(2 * n, 1).values;
    if (n > 1) numbers[1] = slope > 0 ? 1.5 : -1.5;
    const real radius = std::sqrt(squares(point(numbers.begin(), numbers.begin() + n), 1));
    numbers[0] = static_cast<float>(slope * std::max(radius, 1.0L));
    problems.push_back(numbers);
  }
  return problems;
}

SMALTI_EXECUTOR_SUITE(Cone);

TEST_P(Cone, MatchesASearchAndFiniteDifferences) {
  for (const int n : {1, 2, 3, 5, 41}) {
    const places at{n};
    const table problems = ordinary_problems(n);
    std::vector<point> expected;
    for (const row& problem : problems) expected.push_back(expected_for(problem));
    for (const subject& one : subjects) {
      const table found = one.solve(where(), problems);
      for (std::size_t k = 0; k < problems.size(); ++k) {
        for (int e = 0; e < at.size(); ++e) {
          const real oracle_error = e < at.matrix(0) || e >= at.result(0) ? 0 : 1e-9;
          const real tolerance = (16 * by_rows::epsilon(one.type) + oracle_error) * (1 + std::abs(expected[k][e]));
          ASSERT_TRUE(std::isnan(expected[k][e]) ? std::isfinite(found[k][e])
                                                 : std::abs(found[k][e] - expected[k][e]) <= tolerance)
              << "Number " << e << " of problem " << k << " at length " << n << " is " << found[k][e] << ", not "
              << expected[k][e];
        }
      }
    }
  }
}

TEST_P(Cone, HandlesTheTipTheAxisExtremeSizesAndBadNumbers) {
  const places at{3};
  for (const subject& one : subjects) {
    const double huge = std::ldexp(1, support::largest_exponent(one.type) - 4), tiny = 1 / huge;
    const table found = one.solve(where(), {{0, 0, 0, 0, 0, 0},
                                            {-2, 0, 0, 0, 0, 0},
                                            {1, support::not_a_number, 0, 0, 0, 0},
                                            {5, 3, 4, 0, 0, 0},
                                            {1, 0, support::infinity, 0, 0, 0},
                                            {3 * huge, 0, -5 * huge, 0, 0, 0},
                                            {-3 * tiny, 5 * tiny, 0, 0, 0, 0},
                                            {0x1p-40, 0, 0, 0x1p20, 1, 0}});
    const auto part = [&](int k, int first, int count) { return row(&found[k][first], &found[k][first] + count); };
    EXPECT_EQ(part(0, at.vector(0), 12), (row{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1}));
    EXPECT_EQ(part(1, at.vector(0), 12), row(12, 0));
    EXPECT_EQ(part(1, at.vector(1), 12), (row{-1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}));
    EXPECT_EQ(part(1, at.result(0), 3), (row{0, 2, 5}));
    EXPECT_TRUE(found[2][at.result(0)] == 1 && std::isnan(found[2][at.result(1)]) &&
                std::isnan(found[2][at.result(2)]));
    EXPECT_EQ(part(3, at.vector(0), 3), (row{5, 3, 4}));
    EXPECT_EQ(part(3, at.result(0), 3), row(3, 0));
    EXPECT_EQ(part(4, at.result(0), 2), (row{1, support::infinity}));
    EXPECT_EQ(part(5, at.vector(0), 3), (row{4 * huge, 0, -4 * huge}));
    EXPECT_EQ(part(5, at.result(0), 2), (row{0, 2 * huge}));
    EXPECT_EQ(part(6, at.vector(0), 3), (row{tiny, tiny, 0}));
    EXPECT_EQ(found[7][at.result(2)], -0x1p-20);  // The two squares would cancel.
    const row diverged{support::infinity, support::infinity, 0, 0, 0, 0};
    EXPECT_TRUE(std::isnan(one.solve(where(), table(8, diverged))[0][at.result(1)])) << "It is not in the cone.";
    EXPECT_EQ(one.solve(where(), table(8))[0], row(3, 0)) << "An empty vector";
  }
}

/// Static sizes in one thread's own arrays, without the derivatives, and then sizes that do not fit.
struct friction {
  static constexpr int outputs = 12;

  template <class T>
  SMALTI_HOST_DEVICE void operator()(by_rows::reader<T> in, by_rows::writer out) const {
    const sm::thread alone{};
    const sm::vec3<T> force = in.template matrix<3>(), zero{};
    sm::vec3<T> result{};
    const auto x = sm::vector<3>(force.data());
    out(sm::project_cone(alone, x, sm::vector<3>(result.data())));
    out(sm::cone_violation(alone, x));
    out(sm::lagrangian_cone(alone, x, sm::vector<3>(zero.data()), 2));
    const auto y = sm::vector(result.data(), 3), shorter = sm::vector(result.data(), 2);
    const auto flat = sm::matrix(result.data(), 3, 1);
    out(sm::project_cone(alone, sm::vector(result.data(), -1), y, flat));
    out(sm::project_cone(alone, y, shorter, flat));
    out(sm::project_cone(alone, y, y, flat));
    out(sm::cone_violation(alone, y, shorter));
    out(sm::cone_violation(alone, y, y, flat));
    out(sm::lagrangian_cone(alone, y, shorter, 2, y));
    out(result);
  }
};

TEST_P(Cone, TakesStaticSizesAndRefusesMisfits) {
  for (const support::precision type : by_rows::precisions) {
    const row found = by_rows::evaluate<friction>(where(), type, {{1, 0, -3}})[0];
    EXPECT_EQ(row(&found[0], &found[6]), (row{0, 2, 2, -1, -2, -3}));
    EXPECT_TRUE(std::isnan(found[6]) && std::isnan(found[7]) && std::isnan(found[8]));
    EXPECT_EQ(row(found.begin() + 9, found.end()), (row{2, 0, -2}));
  }
}

}  // namespace
