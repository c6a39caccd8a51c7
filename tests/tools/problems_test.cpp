// The benchmark's checks must pass right results and fail wrong ones. The results here come from textbook loops.
#include "bench/problems.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

namespace bench {
namespace {

void swap_rows(dense& A, int i, int k) {
  for (int j = 0; j < A.cols; ++j) std::swap(A(i, j), A(k, j));
}

void factor_lu(problem& x, bool search = true) {
  dense& A = x[a];
  for (int k = 0; k < A.rows; ++k) {
    int best = k;
    for (int i = k; search && i < A.rows; ++i) best = std::abs(A(i, k)) > std::abs(A(best, k)) ? i : best;
    x[pivots](k) = best + 1;
    swap_rows(A, k, best);
    for (int i = k + 1; i < A.rows; ++i) {
      A(i, k) /= A(k, k);
      for (int j = k + 1; j < A.rows; ++j) A(i, j) -= A(i, k) * A(k, j);
    }
  }
}

void factor_cholesky(dense& A) {
  for (int j = 0; j < A.rows; ++j) {
    for (int i = j; i < A.rows; ++i) {
      for (int k = 0; k < j; ++k) A(i, j) -= A(i, k) * A(j, k);
      A(i, j) = i == j ? std::sqrt(A(j, j)) : A(i, j) / A(j, j);
    }
  }
}

template <class Triangle>
void substitute(Triangle element, bool upwards, dense& B) {
  const auto at = [&](int step) { return upwards ? B.rows - 1 - step : step; };
  for (int j = 0; j < B.cols; ++j) {
    for (int i = 0; i < B.rows; ++i) {
      for (int k = 0; k < i; ++k) B(at(i), j) -= element(at(i), at(k)) * B(at(k), j);
      B(at(i), j) /= element(at(i), at(i));
    }
  }
}

problem as_stored(const job& work, problem x) {
  for (const slot which : slots) decode(encode(x[which], work.type, which), work.type, which, x[which]);
  return x;
}

problem solved(const job& work, const problem& given) {
  problem x = as_stored(work, given);
  const std::string_view op = work.op->name;
  const dense& A = x[a];
  for (int j = 0; j < x[c].cols; ++j) {
    for (int i = 0; i < A.rows; ++i) {
      x[c](i, j) = 0;
      for (int k = 0; k < A.cols; ++k) x[c](i, j) += A(i, k) * x[b](k, j);
    }
  }
  if (op == "potrf" || op == "posv") factor_cholesky(x[a]);
  if (op == "getrf" || op == "gesv") factor_lu(x);
  if (op == "trsm" || op == "potrs" || op == "posv") substitute(A, false, x[b]);
  if (op == "potrs" || op == "posv") substitute([&](int i, int j) { return A(j, i); }, true, x[b]);
  if (op == "getrs" || op == "gesv") {
    for (int i = 0; i < A.rows; ++i) swap_rows(x[b], i, static_cast<int>(x[pivots](i)) - 1);
    substitute([&](int i, int j) { return i == j ? 1 : A(i, j); }, false, x[b]);
    substitute(A, true, x[b]);
  }
  return as_stored(work, x);
}

std::vector<job> small_jobs() {
  std::vector<job> jobs;
  for (const routine& op : routines()) {
    shape oblong = {7, 3, 5};
    oblong.resize(op.extents);
    for (const scalar type : {scalar::f32, scalar::f64}) {
      for (const shape& size : {shape{1}, shape{18}, oblong}) jobs.push_back({&op, type, size, 1});
    }
  }
  return jobs;
}

TEST(BenchChecks, PassRightResultsAndFailAFaultInAnyOperand) {
  for (const job& work : small_jobs()) {
    SCOPED_TRACE(work.label());
    const problem given = random_pool(work).back();
    const problem right = solved(work, given);
    EXPECT_NO_THROW(check_item(work, "test", 0, given, right));
    for (const slot which : slots) {
      if (right[which].values.empty()) continue;
      const real last = right[which].values.back();
      const real nudged = last + (which == pivots ? 1 : work.type == scalar::f32 ? 1e-2 : 1e-10);
      const real poison = which == pivots ? -1 : std::numeric_limits<real>::quiet_NaN();
      for (const real value : {nudged, poison, std::numeric_limits<real>::infinity()}) {
        problem wrong = right;
        wrong[which].values.back() = value;
        EXPECT_THROW(check_item(work, "test", 0, given, wrong), job_failure) << "slot " << which << " = " << value;
      }
    }
  }
}

TEST(BenchChecks, FailAProductOfInputsCutToTenBits) {
  const job work{&find_routine("gemm"), scalar::f32, {128}, 1};
  const problem given = as_stored(work, random_pool(work).front());
  problem coarse = given;
  for (real& value : coarse[a].values) value = std::round(value * 2048) / 2048;
  problem result = solved(work, coarse);
  result[a] = given[a];
  EXPECT_THROW(check_item(work, "test", 0, given, result), job_failure);
}

TEST(BenchChecks, LuInputsNeedPivotingAndLuWithoutItFails) {
  const job work{&find_routine("getrf"), scalar::f64, {16}, 1};
  const problem given = random_pool(work).front();
  const dense chosen = solved(work, given)[pivots];
  int swaps = 0;
  for (int i = 0; i < chosen.rows; ++i) swaps += chosen(i) != i + 1 ? 1 : 0;
  EXPECT_GE(swaps, 8);

  problem unpivoted = given;
  factor_lu(unpivoted, false);
  EXPECT_THROW(check_item(work, "test", 0, given, unpivoted), job_failure);
}

TEST(BenchChecks, EveryInfoCounts) {
  EXPECT_NO_THROW(check_info("test", {0, 0, 0}));
  EXPECT_THROW(check_info("test", {0, 0, -1}), job_failure);
  EXPECT_THROW(check_info("test", {2, 0, 0}), job_failure);
}

TEST(BenchChecks, SamplesIncludeBothEnds) {
  for (const int count : {1, 2, 128, 7456540}) {
    const std::vector<int> items = sampled_items({&find_routine("posv"), scalar::f32, {128}, count});
    EXPECT_EQ(items.front(), 0);
    EXPECT_EQ(items.back(), count - 1);
  }
}

}  // namespace
}  // namespace bench
