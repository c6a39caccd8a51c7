// Small integers make every sum exact, so results must equal those of plain loops.
#include <array>

#include "structured/callers.hpp"

namespace support::callers {
namespace {

constexpr int any = sm::dynamic;
constexpr int forms = 3;  // In place of an axis: bilinear_forms
constexpr sm::layout by_rows = sm::layout::row_major;

using shape = std::array<int, 3>;

struct lengths {
  int x, w, rows, cols;  // Of the two vectors, and of the result
};

constexpr lengths lengths_for(int axis, shape n) {
  if (axis == forms) return {n[0], n[1], n[2], 1};
  return {n[axis], 0, n[axis == 0 ? 1 : 0], n[axis == 2 ? 1 : 2]};
}

/// A gap follows each slice.
template <int Axis, class T, int Rows = any, int Cols = any, int Depth = any, sm::layout Layout = sm::layout{}>
struct product {
  using scalar = T;
  using result = int;
  static constexpr int axis = Axis;
  static constexpr bool is_row_major = Layout == by_rows;
  static constexpr lengths known = lengths_for(Axis, {Rows, Cols, Depth});
  static bool agree(int a, int b) { return a == b; }

  int count, rows, cols, depth, gap;
  lengths sizes;
  T alpha, beta;
  const T *elements, *x_data, *w_data;
  T* out_data;

  SMALTI_HOST_DEVICE auto tensors() const {
    const auto slice = sized_matrix<Rows, Cols, Layout>(elements, rows, cols);
    return sm::batch(sm::tensor_view<std::decay_t<decltype(slice)>, Depth>(slice, depth, rows * cols + gap), count);
  }
  SMALTI_HOST_DEVICE auto x() const { return sm::batch(sized_vector<known.x>(x_data, sizes.x), count); }
  SMALTI_HOST_DEVICE auto w() const { return sm::batch(sized_vector<known.w>(w_data, sizes.w), count); }
  SMALTI_HOST_DEVICE auto y() const { return sm::batch(sized_vector<known.rows>(out_data, sizes.rows), count); }
  SMALTI_HOST_DEVICE auto C() const {
    return sm::batch(sized_matrix<known.rows, known.cols>(out_data, sizes.rows, sizes.cols), count);
  }

  template <class Scope>
  SMALTI_HOST_DEVICE int operator()(Scope s, sm::index_t b) const {
    if constexpr (Axis == forms) {
      return sm::bilinear_forms(s, alpha, x()[b], tensors()[b], w()[b], beta, y()[b]);
    } else {
      return sm::contract<Axis>(s, alpha, tensors()[b], x()[b], beta, C()[b]);
    }
  }

  template <class Executor>
  sm::status from_host(Executor executor, int* /*results*/) const {
    if constexpr (Axis == forms) {
      return sm::bilinear_forms(executor, alpha, x(), tensors(), w(), beta, y());
    } else {
      return sm::contract<Axis>(executor, alpha, tensors(), x(), beta, C());
    }
  }
};

struct trial_of_product {
  shape n;
  int count = 3, gap = 0;
  double alpha = 2, beta = -3;
  sm::dims block{37};
};

/// What a zero scalar must leave unread is NaN.
struct operands {
  std::vector<double> elements, x, w, out, expected;

  operands(int axis, bool is_row_major, const trial_of_product& on) {
    const auto [rows, cols, depth] = on.n;
    const lengths sizes = lengths_for(axis, on.n);
    std::mt19937 engine(rows + 100 * cols);
    const auto draw = [&](int length, double factor) {
      std::vector<double> values = uniform<double>(engine, length * on.count);
      for (double& value : values) value = factor == 0 ? std::nan("") : std::round(4 * value);
      return values;
    };
    elements = draw((rows * cols + on.gap) * depth, on.alpha);
    x = draw(sizes.x, on.alpha);
    w = draw(sizes.w, on.alpha);
    expected = out = draw(sizes.rows * sizes.cols, on.beta);
    for (double& value : expected) value = on.beta == 0 ? 0 : on.beta * value;
    for (int e = 0; e < rows * cols * depth * on.count && on.alpha != 0; ++e) {
      const shape at{e % rows, e / rows % cols, e / rows / cols % depth};
      const int b = e / rows / cols / depth;
      const lengths place = lengths_for(axis, at);
      const int within = is_row_major ? at[0] * cols + at[1] : at[0] + at[1] * rows;
      const double term = elements[(b * depth + at[2]) * (rows * cols + on.gap) + within] * x[b * sizes.x + place.x];
      const int column = b * sizes.cols + (axis == forms ? 0 : place.cols);
      expected[column * sizes.rows + place.rows] += on.alpha * term * (axis == forms ? w[b * sizes.w + place.w] : 1);
    }
  }
};

template <class T>
std::vector<T> as_type(const std::vector<double>& values) {
  return {values.begin(), values.end()};
}

template <class Scope, class Call>
void check(const executor& where, const std::vector<trial_of_product>& trials) {
  using T = typename Call::scalar;
  for (const trial_of_product& on : trials) {
    const operands given(Call::axis, Call::is_row_major, on);
    const buffer<T> elements(where, as_type<T>(given.elements));
    const buffer<T> x(where, as_type<T>(given.x));
    const buffer<T> w(where, as_type<T>(given.w));
    const buffer<T> out(where, as_type<T>(given.out));
    const Call call{on.count,    on.n[0],    on.n[1],         on.n[2],  on.gap,   lengths_for(Call::axis, on.n),
                    T(on.alpha), T(on.beta), elements.data(), x.data(), w.data(), out.data()};
    const bool succeeds = run_at<Scope>(where, call, on.block) == std::vector<int>(on.count, 0);
    EXPECT_TRUE(succeeds && out.read() == as_type<T>(given.expected))
        << "Axis " << Call::axis << " of " << on.n[0] << " x " << on.n[1] << " x " << on.n[2];
  }
}

/// Each extent empty, single and long, and each scalar zero.
const std::vector<trial_of_product> run_time_trials{
    {{0, 2, 3}},  {{2, 0, 3}},        {{2, 3, 0}},    {{1, 1, 1}},          {{35, 2, 3}, 2, 1},
    {{2, 35, 3}}, {{3, 2, 35}, 1, 5}, {{6, 7, 5}, 0}, {{6, 7, 5}, 3, 0, 0}, {{6, 7, 5}, 3, 0, 1, 0}};

SMALTI_EXECUTOR_SUITE(Contract);

TEST_P(Contract, RunTimeSizesAtEveryScope) {
  check<sm::thread, product<0, float>>(where(), run_time_trials);
  check<sm::lanes<2>, product<1, double>>(where(), run_time_trials);
  check<sm::lanes<16>, product<forms, double, any, any, any, by_rows>>(where(), run_time_trials);
  check<sm::warp, product<2, float, any, any, any, by_rows>>(where(), run_time_trials);
  check<sm::tuned, product<forms, float>>(where(), run_time_trials);
}

TEST_P(Contract, StaticSizes) {
  check<sm::thread, product<forms, double, 3, 2, 4>>(where(), {{{3, 2, 4}}});
  check<sm::lanes<4>, product<2, float, 6, 6, 6>>(where(), {{{6, 6, 6}}});
  check<sm::block<96>, product<0, double, 14, 7, 5>>(where(), {{{14, 7, 5}, 2, 3}});
}

TEST_P(Contract, AnyBlock) {
  std::vector<trial_of_product> trials;
  for (const sm::dims block : any_blocks()) trials.push_back({{9, 4, 3}, 1, 0, 2, -3, block});
  check<sm::block<>, product<0, double>>(where(), trials);
  check<sm::tuned, product<forms, float>>(where(), trials);
}

TEST_P(Contract, Batches) {
  check<host, product<1, float, 6, 4, 5>>(where(),
                                          {{{6, 4, 5}, 33}, {{6, 4, 5}, 19, 3}, {{6, 4, 5}, 2, 0, 0}, {{6, 4, 5}, 0}});
  check<host, product<forms, double, 3, 5, 2, by_rows>>(where(), {{{3, 5, 2}, 70}, {{3, 5, 2}, 1, 1, 1, 0}});
  check<host, product<2, double>>(where(), run_time_trials);
  check<host, product<2, double>>(where(), {{{9, 9, 9}, 5}, {{30, 20, 4}, 2}});
}

TEST_P(Contract, DoesEveryItemOfAnyCount) {
  for (const int count : batch_counts(where())) {
    SCOPED_TRACE(count);
    check<host, product<2, double>>(where(), {{{2, 1, 3}, count}});
    check<host, product<forms, double, 3, 5, 2, by_rows>>(where(), {{{3, 5, 2}, count}});
  }
}

TEST_P(Contract, PointersAndASharedVector) {
  const buffer<float> elements(where(), {1, 2, 3, 4, 5, 6, 7, 8});
  const buffer<float*> pointers(where(), {elements.data() + 4, elements.data()});
  const buffer<float> x(where(), {1, 10});
  const buffer<float> C(where(), 4);
  ASSERT_TRUE(succeeded(run_on(where(), [&](auto executor) {
    return sm::contract<2>(executor, 1, sm::batch(sm::tensor<2, 1, 2>(pointers.data()), 2), sm::vector<2>(x.data()), 0,
                           sm::batch(sm::vector<2>(C.data()), 2));
  })));
  EXPECT_EQ(C.read(), (std::vector<float>{75, 86, 31, 42}));
}

TEST_P(Contract, HostRefusals) {
  const buffer<double> memory(where(), 64);
  double* p = memory.data();
  const auto refusal = [&](int depth, lengths sizes, const double* elements) {
    const product<2, double> call{2, 2, 3, depth, 0, sizes, 1, 0, elements, p, p, p};
    return run_on(where(), [&](auto executor) { return call.from_host(executor, nullptr); });
  };
  const auto invalid = sm::status_code::invalid_problem;
  EXPECT_TRUE(refused(refusal(4, {3, 0, 2, 3}, p), invalid, "contract: x is 3 x 1, but must be 4 x 1."));
  EXPECT_TRUE(refused(refusal(4, {4, 0, 3, 2}, p), invalid, "C is 3 x 2, but must be 2 x 3"));
  EXPECT_TRUE(refused(refusal(-1, {4, 0, 2, 3}, p), invalid, "T has a depth that is negative"));
  EXPECT_TRUE(refused(refusal(4, {4, 0, 2, 3}, nullptr), invalid, "T is a null pointer"));
  EXPECT_TRUE(memory.untouched());
}

TEST(ContractOnTheHost, NamesTheArgumentThatDoesNotFit) {
  std::array<float, 24> memory{};
  const float* p = memory.data();
  const auto contracted = [&](int depth, lengths sizes) {
    return product<0, float>{1, 2, 3, depth, 0, sizes, 1, 0, p, p, p, nullptr}(sm::thread{}, 0);
  };
  EXPECT_EQ(contracted(-1, {2, 0, 3, 4}), -2);
  EXPECT_EQ(contracted(4, {3, 0, 3, 4}), -3);
  EXPECT_EQ(contracted(4, {2, 0, 4, 3}), -5);
  const auto paired = [&](int depth, lengths sizes) {
    return product<forms, float>{1, 2, 3, depth, 0, sizes, 1, 0, p, p, p, nullptr}(sm::thread{}, 0);
  };
  EXPECT_EQ(paired(4, {3, 3, 4, 1}), -2);
  EXPECT_EQ(paired(-1, {2, 3, 4, 1}), -3);
  EXPECT_EQ(paired(4, {2, 2, 4, 1}), -4);
  EXPECT_EQ(paired(4, {2, 3, 3, 1}), -6);
}

}  // namespace
}  // namespace support::callers
