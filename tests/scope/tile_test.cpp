#include "support/covers.hpp"
#include "support/generator.hpp"
#include "support/oracle.hpp"

namespace support {
namespace {

constexpr int rows = 5;
constexpr int cols = 3;
constexpr int elements = rows * cols;

struct add_position {
  SMALTI_HOST_DEVICE double operator()(int i, int j, double value) const { return value + 100 * i + 1000 * j; }
};

/// Writes five matrices to `out`, and then one for each member.
template <class Scope>
struct move_tiles {
  const double* in;
  const double* triangle;
  double* out;

  SMALTI_HOST_DEVICE auto output(int slot) const { return sm::matrix<rows, cols>(out + slot * elements); }

  SMALTI_HOST_DEVICE void operator()() const {
    const Scope s{};
    sm::store(s, sm::tile<double, rows, cols, Scope>(s), output(0));
    sm::store(s, sm::load(s, sm::unit_diagonal(sm::lower(sm::matrix<rows, cols>(triangle)))), output(1));
    auto A = sm::load(s, sm::matrix<rows, cols>(in));
    const auto copy = A;
    sm::transform(s, A, add_position{});
    sm::store(s, A, output(2));
    sm::store(s, copy, sm::upper(output(3)));
    sm::store(s, copy, sm::matrix<rows, cols, sm::layout::row_major>(output(4).data()));
    SMALTI_DETAIL_NO_UNROLL
    for (int e = 0; e < elements; ++e)
      output(5 + s.rank())(e % rows, e / rows) = sm::element(s, copy, e % rows, e / rows);
  }
};

template <class Scope>
void check_moves(const executor& where) {
  SCOPED_TRACE(Scope::static_size);
  const dense A = generator(precision::f32, 1).uniform(rows, cols);
  dense triangle = A;
  std::vector<dense> expected{filled(rows, cols, 0), lower_triangle(A), A, A, {rows, cols, transposed(A).values}};
  expected.resize(5 + Scope::static_size, A);
  for (int j = 0; j < cols; ++j) {
    expected[1](j, j) = 1;
    for (int i = 0; i < rows; ++i) {
      expected[2](i, j) = add_position{}(i, j, A(i, j));
      (i <= j ? triangle : expected[3])(i, j) = not_a_number;
    }
  }

  const buffer<double> in(where, A.values);
  const buffer<double> part(where, triangle.values);
  const buffer<double> out(where, expected.size() * elements);
  ASSERT_TRUE(succeeded(run(where, {1, Scope::static_size}, move_tiles<Scope>{in.data(), part.data(), out.data()})));
  const std::vector<double> found = out.read();
  for (std::size_t slot = 0; slot < expected.size(); ++slot) {
    const double* first = found.data() + slot * elements;
    ASSERT_EQ((dense{rows, cols, {first, first + elements}}), expected[slot]) << "matrix " << slot;
  }
}

struct add_identity {
  SMALTI_HOST_DEVICE float operator()(int i, int j, float value) const { return i == j ? value + 1 : value; }
};

/// Solves (J^T J + I) x = J^T r without touching memory in between.
template <class Scope>
struct damped_least_squares {
  const float* jacobian;
  const float* residual;
  float* step;

  SMALTI_HOST_DEVICE void operator()() const {
    const Scope s{};
    const auto J = sm::load(s, sm::matrix<rows, cols>(jacobian));
    sm::tile<float, cols, cols, Scope> H(s);
    sm::tile<float, cols, 1, Scope> x(s);
    sm::gemm(s, 1.0F, sm::transposed(J), J, 0.0F, H);
    sm::transform(s, H, add_identity{});
    sm::gemv(s, 1.0F, sm::transposed(J), sm::vector<rows>(residual), 0.0F, x);
    if (sm::potrf(s, H) != 0) return;
    sm::trsv(s, sm::lower(H), x);
    sm::trsv(s, sm::transposed(sm::lower(H)), x);
    sm::store(s, x, sm::vector<cols>(step));
  }
};

template <class Scope>
void check_chain(const executor& where) {
  generator draw(precision::f32, 2);
  const dense J = draw.uniform(rows, cols);
  const dense r = draw.uniform(rows, 1);
  dense H = product(transposed(J), J);
  for (int i = 0; i < cols; ++i) H(i, i) += 1;

  const buffer<float> jacobian(where, std::vector<float>(J.values.begin(), J.values.end()));
  const buffer<float> residual(where, std::vector<float>(r.values.begin(), r.values.end()));
  const buffer<float> step(where, cols);
  const damped_least_squares<Scope> kernel{jacobian.data(), residual.data(), step.data()};
  ASSERT_TRUE(succeeded(run(where, {1, Scope::static_size}, kernel)));
  const std::vector<float> x = step.read();
  EXPECT_LT(solve_residual(H, {cols, 1, {x.begin(), x.end()}}, product(transposed(J), r), precision::f32),
            residual_threshold)
      << Scope::static_size << " members";
}

SMALTI_EXECUTOR_SUITE(Tiles);

TEST_P(Tiles, LoadStoreTransformAndElement) {
  check_moves<sm::thread>(where());
  check_moves<sm::lanes<2>>(where());
  check_moves<sm::lanes<16>>(where());
  check_moves<sm::warp>(where());
  check_moves<sm::block<96>>(where());
  check_moves<sm::block<256>>(where());
}

TEST_P(Tiles, CallsChainInRegisters) {
  check_chain<sm::thread>(where());
  check_chain<sm::lanes<4>>(where());
  check_chain<sm::warp>(where());
  check_chain<sm::block<96>>(where());
}

}  // namespace
}  // namespace support
