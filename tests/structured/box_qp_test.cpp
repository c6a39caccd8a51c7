#include "structured/box_problems.hpp"

namespace support::callers {
namespace {

constexpr int any = sm::dynamic;
using problems = std::vector<box_problem>;

template <class T, int N = any, bool Upper = false>
struct minimise {
  using scalar = T;
  using result = sm::convergence;
  static constexpr bool reads_upper = Upper;
  static bool agree(result a, result b) {
    return a.info == b.info && a.iterations == b.iterations && (a.residual == b.residual || a.residual != a.residual);
  }

  int count, n;
  const T *H, *g, *lower, *upper;
  T *x, *work;
  sm::stopping stop;

  SMALTI_HOST_DEVICE auto hessians() const {
    if constexpr (Upper) {
      return sm::batch(sm::upper(sized_matrix<N, N>(H, n, n)), count);
    } else {
      return sm::batch(sized_matrix<N, N>(H, n, n), count);
    }
  }

  template <class Element>
  SMALTI_HOST_DEVICE auto each(Element* p) const {
    return sm::batch(sized_vector<N>(p, n), count);
  }

  template <class Scope>
  SMALTI_HOST_DEVICE result operator()(Scope s, sm::index_t b) const {
    const auto room = sm::batch(sm::vector(work, sm::box_qp_workspace(n)), count);
    return sm::box_qp(s, hessians()[b], each(g)[b], each(lower)[b], each(upper)[b], each(x)[b], room[b], stop);
  }

  template <class Executor>
  sm::status from_host(Executor executor, result* results) const {
    return sm::box_qp(executor, hessians(), each(g), each(lower), each(upper), each(x), results, stop);
  }
};

template <class T>
std::vector<T> packed(const problems& all, dense box_problem::*member) {
  std::vector<T> values;
  for (const box_problem& p : all) values.insert(values.end(), (p.*member).values.begin(), (p.*member).values.end());
  return values;
}

/// Overwrites each x. The other triangle of H is NaN.
template <class Scope, class Call>
std::vector<sm::convergence> solved(const executor& where, problems& all, sm::stopping stop = {0},
                                    sm::dims block = {37}) {
  using T = typename Call::scalar;
  const int n = all[0].size();
  std::vector<T> triangles = packed<T>(all, &box_problem::H);
  for (int e = 0; e < static_cast<int>(triangles.size()); ++e) {
    if (Call::reads_upper ? e % n > e / n % n : e % n < e / n % n) triangles[e] = std::numeric_limits<T>::quiet_NaN();
  }
  const buffer<T> H(where, triangles);
  const buffer<T> g(where, packed<T>(all, &box_problem::g));
  const buffer<T> lower(where, packed<T>(all, &box_problem::lower));
  const buffer<T> upper(where, packed<T>(all, &box_problem::upper));
  const buffer<T> x(where, packed<T>(all, &box_problem::x));
  const buffer<T> work(where, all.size() * n * (n + 3));
  const Call call{
      static_cast<int>(all.size()), n, H.data(), g.data(), lower.data(), upper.data(), x.data(), work.data(), stop};
  std::vector<sm::convergence> endings = run_at<Scope>(where, call, block);
  const std::vector<T> found = x.read();
  for (std::size_t e = 0; e < found.size(); ++e) all[e / n].x.values[e % n] = found[e];
  return endings;
}

/// The KKT conditions hold to the rounding errors of the gradient.
void expect_minimum(const box_problem& p, sm::convergence ending, double eps) {
  const double rounding = 4 * (p.size() + 1) * eps * (max_norm(p.H) * max_norm(p.x) + max_norm(p.g));
  EXPECT_TRUE(ending.info == 0 && ending.iterations <= 6 * p.size()) << ending.info << " after " << ending.iterations;
  EXPECT_LE(p.violation(p.x), rounding) << "n = " << p.size();
  EXPECT_NEAR(ending.residual, p.violation(p.x), rounding);
}

/// Problems take turns: well conditioned, badly conditioned, and degenerate.
template <class Scope, class Call>
void check(const executor& where, std::initializer_list<int> sizes, int count = 6, sm::dims block = {37}) {
  constexpr double eps = std::numeric_limits<typename Call::scalar>::epsilon();
  constexpr precision type = eps > 1e-10 ? precision::f32 : precision::f64;
  for (const int n : sizes) {
    generator draw(type, n);
    problems all;
    for (int b = 0; b < count; ++b) {
      all.push_back(b % 3 == 2 ? degenerate_box_problem(draw, n, 1e3, type)
                               : random_box_problem(draw, n, b % 3 == 0 ? 10 : 0.01 / eps));
    }
    const std::vector<sm::convergence> endings = solved<Scope, Call>(where, all, {0}, block);
    for (int b = 0; b < count; ++b) {
      expect_minimum(all[b], endings[b], eps);
      if (n < 1 || n > 5 || b % 3 != 0) continue;
      EXPECT_LE(distance(all[b].x, all[b].minimum_by_enumeration()), 100 * eps * (1 + max_norm(all[b].x)));
    }
  }
}

SMALTI_EXECUTOR_SUITE(BoxQp);

TEST_P(BoxQp, RunTimeSizesAtEveryScope) {
  check<sm::thread, minimise<float>>(where(), {1, 2, 3, 5, 12}, 90);
  check<sm::lanes<4>, minimise<double, any, true>>(where(), {1, 4, 9}, 18);
  check<sm::tuned, minimise<double>>(where(), {2, 40}, 3);
}

TEST_P(BoxQp, StaticSizes) {
  check<sm::warp, minimise<float, 14>>(where(), {14});
#ifdef SMALTI_WIDE_TESTS
  check<sm::thread, minimise<double, 3>>(where(), {3}, 90);
  check<sm::block<96>, minimise<double, 37>>(where(), {37}, 3);
  check<host, minimise<double, 4>>(where(), {4}, 90);
  check<host, minimise<float, 14>>(where(), {14}, 33);
  check<host, minimise<float, 24>>(where(), {24});
  check<host, minimise<double, 80>>(where(), {80}, 3);
#endif
}

TEST_P(BoxQp, AnyBlock) {
  for (const sm::dims block : any_blocks()) check<sm::tuned, minimise<double>>(where(), {3}, 1, block);
}

TEST_P(BoxQp, Batches) {
  check<host, minimise<float, 7>>(where(), {7}, 33);
  check<host, minimise<double>>(where(), {1, 5, 17}, 9);
}

/// Its minimum is (1, -1/2, 0), and that without bounds (2, 0, -2).
box_problem chain() {
  return {by_rows({{2, 1, 0}, {1, 2, 1}, {0, 1, 2}}), column({-4, 0, 4}), column({-1, -unbounded, 0}),
          column({1, unbounded, 1}), column({0, 0, 0.5})};
}

/// H = I, so each minimum is -g clamped to the box. The arrays hold one more item, which must stay as it is.
template <class T, int N>
void check_count(const executor& where, int n, int count) {
  SCOPED_TRACE(testing::Message() << count << " of " << n);
  std::vector<T> hessians((count + 1) * n * n);
  std::vector<T> gradients((count + 1) * n);
  const std::vector<T> start(gradients.size(), 0.5);
  std::vector<T> wanted = start;
  for (int e = 0; e < (count + 1) * n; ++e) {
    const int pull = (e % n % 2 == 0 ? 1 : -1) * (e / n % 1201);
    hessians[e * n + e % n] = 1;
    gradients[e] = static_cast<T>(-pull);
    if (e < count * n) wanted[e] = static_cast<T>(std::clamp(pull, 0, 1000));
  }
  const buffer<T> H(where, hessians);
  const buffer<T> g(where, gradients);
  const buffer<T> lower(where, std::vector<T>(start.size(), 0));
  const buffer<T> upper(where, std::vector<T>(start.size(), 1000));
  const buffer<T> x(where, start);
  const buffer<sm::convergence> results(where, std::vector<sm::convergence>(count + 1, {-9}));
  const minimise<T, N> call{count, n, H.data(), g.data(), lower.data(), upper.data(), x.data(), nullptr, {0}};
  ASSERT_TRUE(succeeded(run_on(where, [&](auto e) { return call.from_host(e, results.data()); })));
  EXPECT_TRUE(x.read() == wanted);
  const std::vector<sm::convergence> endings = results.read();
  for (int b = 0; b <= count; ++b) ASSERT_EQ(endings[b].info, b < count ? 0 : -9) << "item " << b;
}

TEST_P(BoxQp, DoesEveryItemOfAnyCountAndNoMore) {
  for (const int count : batch_counts(where())) {
    check_count<float, 7>(where(), 7, count);
    check_count<double, any>(where(), 2, count);
    if (count <= 65536) check_count<double, any>(where(), 17, count);  // A block for each item
  }
}

TEST_P(BoxQp, StartsWarmAndStopsWhenAsked) {
  problems all(5, chain());
  all[1].x = column({7, -0.5, -unbounded});  // The minimum, once it is in the box
  all[2].x = column({1, 2, 0});              // On the right face
  all[4].x = column({0, 1e30, 0});
  all[3].upper = filled(3, 1, unbounded);
  all[3].lower = filled(3, 1, -unbounded);
  problems capped = all;
  problems loose = all;
  const auto endings = solved<host, minimise<double>>(where(), all);
  for (const int b : {0, 1, 2, 4}) EXPECT_LE(distance(all[b].x, column({1, -0.5, 0})), 1e-14);
  EXPECT_LE(distance(all[3].x, column({2, 0, -2})), 1e-14);
  EXPECT_EQ((std::vector{endings[1].iterations, endings[2].iterations, endings[3].iterations}), (std::vector{0, 1, 1}));

  const sm::convergence cut = solved<host, minimise<double>>(where(), capped, {0, 0, 1})[0];
  EXPECT_TRUE(cut.info == sm::convergence::out_of_iterations && cut.iterations == 1);
  EXPECT_NEAR(cut.residual, capped[0].violation(capped[0].x), 1e-14);
  const sm::convergence early = solved<host, minimise<double>>(where(), loose, {1.25})[0];
  EXPECT_TRUE(early.info == 0 && early.iterations == 0 && early.residual == 5);
}

TEST_P(BoxQp, BadItemsReportAndLeaveTheRestAlone) {
  problems all(10, chain());
  all[1].H(2, 2) = -1;
  all[2].H(2, 0) = unbounded;
  all[3].g(2) = unbounded;  // It would only press the variable against its bound.
  all[4].g(0) = std::nan("");
  all[5].x(2) = std::nan("");
  all[6].lower(1) = unbounded;
  all[7].lower(2) = 2;
  all[8].upper(0) = std::nan("");
  problems again = all;
  std::vector<int> info;
  for (const sm::convergence ending : solved<host, minimise<double>>(where(), all)) info.push_back(ending.info);
  constexpr int indefinite = sm::convergence::not_positive_definite;
  constexpr int nan = sm::convergence::not_finite;
  EXPECT_EQ(info, (std::vector{0, indefinite, nan, nan, nan, nan, nan, -4, -4, 0}));
  EXPECT_TRUE(all[0].x == all[9].x && all[9].violation(all[9].x) < 1e-14 && all[7].x == chain().x);
  const auto in_a_block = solved<sm::tuned, minimise<double>>(where(), again);
  for (std::size_t b = 0; b < info.size(); ++b) EXPECT_EQ(in_a_block[b].info, info[b]);
}

TEST_P(BoxQp, EmptyAndRefusedCalls) {
  const buffer<double> memory(where(), 64);
  const buffer<sm::convergence> results(where(), 1);
  double* p = memory.data();
  const auto status_of = [&](int count, int n, const double* upper, sm::stopping stop) {
    const minimise<double> call{count, n, p, p, p, upper, p, nullptr, stop};
    return run_on(where(), [&](auto executor) { return call.from_host(executor, results.data()); });
  };
  const auto invalid = sm::status_code::invalid_problem;
  EXPECT_TRUE(succeeded(status_of(0, 3, p, {})));
  EXPECT_TRUE(refused(status_of(1, 3, nullptr, {}), invalid, "box_qp: upper is a null pointer."));
  EXPECT_TRUE(refused(status_of(1, 3, p, {0, 0, -1}), invalid, "stop has a tolerance or a cap"));
  EXPECT_TRUE(refused(status_of(1, 1000, p, {}), sm::status_code::not_supported, "needs 8024008 bytes"));
  EXPECT_TRUE(memory.untouched() && results.untouched());
  EXPECT_TRUE(succeeded(status_of(1, 0, p, {})));
  EXPECT_EQ(results.read()[0].info, 0);
}

TEST(BoxQpOnTheHost, NamesTheArgumentThatIsInvalid) {
  const float* const input = nullptr;
  float* const output = nullptr;
  for (int wrong = 1; wrong <= 7; ++wrong) {
    const auto n = [&](int argument) { return argument == wrong ? 3 : 2; };
    const sm::convergence ending =
        sm::box_qp(sm::thread{}, sm::matrix(input, 2, n(1)), sm::vector(input, n(2)), sm::vector(input, n(3)),
                   sm::vector(input, n(4)), sm::vector(output, n(5)),
                   sm::vector(output, sm::box_qp_workspace(2) + 2 - n(6)), {2.0 - n(7)});
    EXPECT_EQ(ending.info, -wrong);
  }
}

}  // namespace
}  // namespace support::callers
