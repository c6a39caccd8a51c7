// That requirements_of knows where each routine works. In registers, a phase writes an element once, and in memory at
// many of its steps. So each routine runs at the largest size that is said to fit and at the next, and its writes are
// counted.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <vector>

#include <smalti/smalti.hpp>

namespace {

namespace sm = smalti;
using sm::operation;
using complex = sm::complex<double>;  // The widest type runs out of registers soonest, in the least code.

class write_counter final : public sm::detail::memory_observer {
 public:
  write_counter() { sm::detail::current_observer = this; }
  ~write_counter() { sm::detail::current_observer = nullptr; }

  void observe(const void* address, int bytes, sm::detail::access kind, sm::detail::source_line /*where*/) override {
    if (kind == sm::detail::access::write && bytes > 4) most_ = std::max(most_, ++writes_[address]);
  }

  /// To any one element, pivots aside.
  int most() const { return most_; }

 private:
  std::map<const void*, int> writes_;
  int most_ = 0;
};

/// A positive definite A, and room for every other operand.
template <class T, int N>
struct operands {
  std::vector<T> elements = std::vector<T>(4 * N * N, T(1));
  std::vector<double> reals = std::vector<double>(N);
  std::vector<int> integers = std::vector<int>(N, N);
  decltype(sm::matrix<N, N>(elements.data())) A = square(0), U = square(1), V = square(2);
  decltype(sm::vector<N>(elements.data())) x = sm::vector<N>(square(3).data()), tau = x.moved(N, 0);
  decltype(sm::vector<N>(reals.data())) w = sm::vector<N>(reals.data());
  int* pivots = integers.data();

  operands() {
    for (int i = 0; i < N; ++i) A(i, i) = T(2 * N + i);
  }

  decltype(A) square(int which) { return sm::matrix<N, N>(elements.data() + which * N * N); }
};

template <operation Op, class T>
constexpr int largest_in_registers() {
  int n = 1;
  while (sm::requirements_of<T>(Op, sm::thread{}, n + 1).in_registers) ++n;
  return n;
}

template <class T, int N, class Call>
int most_writes(Call call) {
  operands<T, N> given;
  const write_counter counter;
  call(sm::thread{}, given);
  return counter.most();
}

/// `writes` is the most that the routine makes to one element when all its phases are in registers.
template <operation Op, class T = complex, class Call>
void check(int writes, Call call) {
  constexpr int n = largest_in_registers<Op, T>();
  SCOPED_TRACE(testing::Message() << "operation " << static_cast<int>(Op) << ", n " << n);
  EXPECT_EQ((most_writes<T, n>(call)), writes);
  EXPECT_GT((most_writes<T, n + 1>(call)), writes);
}

TEST(Placement, Cholesky) {
  check<operation::potrf>(1, [](auto s, auto& o) { sm::potrf(s, o.A); });
  check<operation::posv>(1, [](auto s, auto& o) { sm::posv(s, o.A, o.x); });
  check<operation::potri>(1, [](auto s, auto& o) { sm::potri(s, o.A); });
  check<operation::cholesky_update>(1, [](auto s, auto& o) { sm::cholesky_update(s, o.A, o.x); });
}

TEST(Placement, Lu) {
  check<operation::gesv>(1, [](auto s, auto& o) { sm::gesv(s, o.A, o.pivots, o.x); });
  check<operation::gesv_no_pivoting>(1, [](auto s, auto& o) { sm::gesv(s, o.A, sm::no_pivoting, o.x); });
  check<operation::laswp>(1, [](auto s, auto& o) { sm::laswp(s, o.A, o.pivots); });
  check<operation::inverse>(1, [](auto s, auto& o) { sm::inverse(s, o.A, o.U); });
  check<operation::det>(1, [](auto s, auto& o) { sm::det(s, o.A, o.pivots); });
}

TEST(Placement, Ldlt) {
  check<operation::ldlt, double>(1, [](auto s, auto& o) { sm::ldlt(s, o.A, o.pivots); });
  check<operation::ldlt_solve, double>(1, [](auto s, auto& o) { sm::ldlt_solve(s, o.A, o.pivots, o.x); });
  check<operation::ldlt_no_pivoting, double>(1, [](auto s, auto& o) { sm::ldlt(s, o.A, sm::no_pivoting); });
}

TEST(Placement, Substitutions) {
  check<operation::trsv>(1, [](auto s, auto& o) { sm::trsv(s, sm::lower(o.A), o.x); });
  check<operation::ormqr>(1, [](auto s, auto& o) { sm::ormqr(s, o.A, o.tau, o.x); });
}

TEST(Placement, Orthogonal) {
  check<operation::geqrf>(1, [](auto s, auto& o) { sm::geqrf(s, o.A, o.tau); });
  check<operation::gels>(2, [](auto s, auto& o) { sm::gels(s, o.A, o.tau, o.x); });
  check<operation::heev>(2, [](auto s, auto& o) { sm::heev(s, o.A, o.w, o.V); });
  check<operation::gesvd>(2, [](auto s, auto& o) { sm::gesvd(s, o.A, o.U, o.w, o.V); });
}

}  // namespace
