// The reductions other than dot and nrm2, which reductions_test.cpp takes through every scope.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "blas/entry_checks.hpp"

namespace support {
namespace {

constexpr unsigned tile = as::tile;

double blas_size(number z) { return std::abs(z.real()) + std::abs(z.imag()); }

/// A reduction of vectors to Routine::value(x, y). Some hold a NaN or two, and all hold ties.
template <class Routine, class Base, int Operands = 1, bool Rounds = false>
struct fold : Base {
  static constexpr signature operands(extents e) {
    return Operands == 1 ? signature{{e.m, 1}} : signature{{e.m, 1}, {e.m, 1}};
  }
  static void make(test_case& item, generator& draw, const trial& on) {
    for (int i = 0; i < Operands; ++i) item.operands[i] = short_numbers(draw, on.size.m, 1, 8);
    for (int spoiled = 0; item.may_fail && on.size.m > 0 && spoiled < 2; ++spoiled) {
      item.operands[0](draw.below(on.size.m)) = not_a_number;
    }
  }
  static void judge(verdict& says, const trial& on, const test_case& given, const outcome& found) {
    const number wanted = Routine::value(given.operands[0], given.operands[Operands - 1]);
    const number result = found.results.at(0);
    const double slack = Rounds ? (on.size.m + 2) * unit_roundoff(on.type) * std::abs(wanted) : 0;
    const bool is_right =
        std::isnan(wanted.real()) ? std::isnan(result.real()) : result == wanted || std::abs(result - wanted) <= slack;
    says.require(is_right,
                 (testing::Message() << "It is " << result << ", and should be " << wanted << ".").GetString());
  }
};

template <class Term>
number sum_over(const dense& x, Term term) {
  number sum = 0;
  for (int i = 0; i < x.rows; ++i) sum += term(i);
  return sum;
}

/// The first NaN, or else the first of the largest keys. -1 if there are none.
template <class Key>
int first_largest(const dense& x, Key key) {
  int best = x.rows == 0 ? -1 : 0;
  for (int i = 0; i < x.rows; ++i) {
    if (std::isnan(key(x.at(i)))) return i;
    if (key(x.at(i)) > key(x.at(best))) best = i;
  }
  return best;
}

struct returns_int : returns_value {
  template <class T>
  using result = int;
};

struct dotc : fold<dotc, returns_value, 2> {
  static constexpr const char* name = "dotc";
  SMALTI_TEST_CALL(x, y) { return sm::dotc(s, x, y, results...); }
  static number value(const dense& x, const dense& y) {
    return sum_over(x, [&](int i) { return std::conj(x.at(i)) * y.at(i); });
  }
};

struct asum : fold<asum, returns_real> {
  static constexpr const char* name = "asum";
  SMALTI_TEST_CALL(x) { return sm::asum(s, x, results...); }
  static number value(const dense& x, const dense& /*same*/) {
    return sum_over(x, [&](int i) { return blas_size(x.at(i)); });
  }
};

struct norm_inf : fold<norm_inf, returns_real, 1, true> {
  static constexpr const char* name = "norm_inf";
  SMALTI_TEST_CALL(x) { return sm::norm_inf(s, x, results...); }
  static number value(const dense& x, const dense& /*same*/) { return max_norm(x); }
};

struct distance_l1 : fold<distance_l1, returns_real, 2, true> {
  static constexpr const char* name = "distance_l1";
  SMALTI_TEST_CALL(x, y) { return sm::distance_l1(s, x, y, results...); }
  static number value(const dense& x, const dense& y) {
    return sum_over(x, [&](int i) { return std::abs(x.at(i) - y.at(i)); });
  }
};

template <int Sign>
struct blas_index : fold<blas_index<Sign>, returns_int> {
  static constexpr const char* name = Sign > 0 ? "iamax" : "iamin";
  SMALTI_TEST_CALL(x) {
    if constexpr (Sign > 0) {
      return sm::iamax(s, x, results...);
    } else {
      return sm::iamin(s, x, results...);
    }
  }
  static number value(const dense& x, const dense& /*same*/) {
    return 1 + first_largest(x, [](number z) { return Sign * blas_size(z); });
  }
};

template <int Sign>
struct position : fold<position<Sign>, returns_int> {
  static constexpr const char* name = Sign > 0 ? "argmax" : "argmin";
  SMALTI_TEST_CALL(x) {
    if constexpr (Sign > 0) {
      return sm::argmax(s, x, results...);
    } else {
      return sm::argmin(s, x, results...);
    }
  }
  static number value(const dense& x, const dense& /*same*/) {
    return first_largest(x, [](number z) { return Sign * z.real(); });
  }
};

struct least : fold<least, returns_value> {
  static constexpr const char* name = "reduce to the minimum";
  SMALTI_TEST_CALL(x) { return sm::reduce(s, x, results..., sm::minimum{}); }
  static number value(const dense& x, const dense& /*same*/) {
    return x.rows == 0 ? infinity : x(first_largest(x, [](number z) { return -z.real(); }));
  }
};

/// Its neutral element is -1, so a stray zero would show.
struct add_and_count {
  template <class T>
  SMALTI_HOST_DEVICE T operator()(T a, T b) const {
    return a + b + 1;
  }
};

struct by_functor : fold<by_functor, returns_value> {
  static constexpr const char* name = "reduce with a functor";
  SMALTI_TEST_CALL(x) { return sm::reduce(s, x, results..., add_and_count{}); }
  static number value(const dense& x, const dense& /*same*/) {
    return sum_over(x, [&](int i) { return x(i) + (i == 0 ? 0 : 1); });
  }
};

/// The sum, any or all of a matrix of integers that are nearly all equal.
template <char Which>
struct of_mask : returns_int {
  static constexpr const char* name = "a reduction of a mask";
  static constexpr signature operands(extents e) { return {{e.m, e.n, as::integer}}; }
  SMALTI_TEST_CALL(x) {
    using result = std::conditional_t<on_host<Where>, sm::status, int>;
    if constexpr (Which == '+') {
      return sm::reduce(s, x, results...);
    } else if constexpr (Which == '|') {
      return result(sm::any(s, x, results...));
    } else {
      return result(sm::all(s, x, results...));
    }
  }
  static void make(test_case& item, generator& draw, const trial& on) {
    std::vector<double>& x = (item.operands[0] = filled(on.size.m, on.size.n, item.turn % 2 * -3)).values;
    if (item.may_fail && !x.empty()) x[draw.below(static_cast<int>(x.size()))] = x[0] == 0 ? 2 : 0;
  }
  static void judge(verdict& says, const trial& /*on*/, const test_case& given, const outcome& found) {
    const std::vector<double>& x = given.operands[0].values;
    const auto is_set = [](double a) { return a != 0; };
    const bool truth = Which == '|' ? std::any_of(x.begin(), x.end(), is_set) : std::all_of(x.begin(), x.end(), is_set);
    says.require(found.result == (Which == '+' ? std::accumulate(x.begin(), x.end(), 0.0) : truth), "It is wrong.");
  }
};

SMALTI_EXECUTOR_SUITE(Folds);

TEST_P(Folds, SumsAndNorms) {
  check_routine<dotc, complex_float, sm::block<96>, size<21>, tile, as::padded>(where());
  check_routine<asum, complex_double, sm::lanes<4>, size<7>, tile>(where());
  check_routine<norm_inf, complex_float, sm::thread, size<3>>(where());
  check_routine<distance_l1, complex_double, sm::warp, size<37>, tile, tile>(where());
}

TEST_P(Folds, RealDistance) {
  check(where(),
        {in_kernel<distance_l1, float, sm::block<>, any_length, as::padded>(),
         in_kernel<distance_l1, double, sm::lanes<4>, size<7>, tile>()},
        {{0}, {1}, {77}});
}

TEST_P(Folds, InfinityNormOfOneNegativeNumber) {
  for (const subject& tested : cover<norm_inf>::exactly<float, size<1>>()) {
    EXPECT_EQ(execute_one(where(), tested, {column({-5})}).result, 5) << name_of(tested);
  }
}

TEST_P(Folds, TheFirstExtremeOrNaN) {
  check_routine<blas_index<1>, complex_float, sm::lanes<8>, size<24>, tile>(where());
  check_routine<blas_index<-1>, double, sm::lanes<16>, size<5>>(where());
  check_routine<position<1>, float, sm::block<96>, size<300>>(where());
  check_routine<position<-1>, double, sm::lanes<2>, size<70>>(where());
}

TEST_P(Folds, InfinitiesTieLikeOtherNumbers) {
  const subject tested = in_kernel<position<1>, float, sm::block<>, any_length, as::padded>();
  EXPECT_EQ(execute_one(where(), tested, {filled(200, 1, -infinity)}).result, 0);
  EXPECT_EQ(execute_one(where(), tested, {column({1, infinity, infinity})}).result, 1);
}

TEST_P(Folds, Reduce) {
  check_routine<least, float, sm::warp, size<12>, tile>(where());
  check_routine<by_functor, double, sm::block<33>, size<5>>(where());
  check(where(), {in_kernel<of_mask<'+'>, float, sm::block<96>, size<13, 9>, tile>(),
                  from_host<of_mask<'+'>, float, size<50, 47>>(), from_host<of_mask<'|'>, float, size<4, 3>>(),
                  from_host<of_mask<'&'>, float, size<18>>()});
  check(where(),
        {in_kernel<of_mask<'|'>, float, sm::warp, any_size>(),
         in_kernel<of_mask<'&'>, float, sm::lanes<4>, any_size, as::row_major>()},
        run_time_sizes);
}

TEST_P(Folds, ReduceTuned) {
  const std::vector<subject> all{in_kernel<least, double, sm::tuned, size<12>>(),
                                 in_kernel<by_functor, float, sm::tuned, any_length>()};
  check(where(), all, {{0}, {77}});
  check_block_shapes(where(), all, {77});
}

TEST(FoldsOfNegativeLength, GiveNoAnswer) {
  const float element = 1;
  const auto x = sm::vector(&element, -1);
  const sm::thread s;
  for (const float result : {sm::asum(s, x), sm::norm_inf(s, x), sm::reduce(s, x), sm::logsumexp(s, x)}) {
    EXPECT_TRUE(std::isnan(result));
  }
  EXPECT_EQ(sm::argmax(s, x), -1);
  EXPECT_EQ(sm::iamin(s, x), 0);
  EXPECT_FALSE(sm::any(s, x) || sm::all(s, x));
}

}  // namespace
}  // namespace support
