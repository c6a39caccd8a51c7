// The benchmark's checks must pass right results and fail wrong ones.
#include "bench/problems.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>

#include "bench/errors.hpp"
#include "textbook_answers.hpp"

namespace bench {
namespace {

problem solved(const job& work, const problem& given) {
  problem x = as_stored(work, given);
  const auto found = lapack::table.find(work.op->name);
  (found != lapack::table.end() ? found->second : textbook::table.at(work.op->name))(x);
  return as_stored(work, x);
}

bool passes(const job& work, const problem& given, const problem& result) {
  try {
    check_item(work, "test", 0, given, result);
    return true;
  } catch (const job_failure&) {
    return false;
  }
}

/// A problem in double, and its right answer to spoil.
struct example {
  job work;
  problem given = random_pool(work).front();
  problem result = solved(work, given);

  example(const char* op, const shape& size) : work{&find_routine(op), scalar::f64, size, 1} {}
  bool fails() const { return !passes(work, given, result); }
};

void swap_columns(dense& A, int j, int k) {
  for (int i = 0; i < A.rows; ++i) std::swap(A(i, j), A(i, k));
}

std::vector<job> small_jobs() {
  std::vector<job> jobs;
  for (const routine& op : routines()) {
    std::vector<shape> sizes = {{1}, {18}};
    if (op.sizes.extents > 1) sizes.insert(sizes.end(), {{7, 3, 5}, {3, 7, 5}});
    if (op.sizes.only != 0) sizes = {{op.sizes.only}};
    for (shape& size : sizes) {
      size.resize(std::min(size.size(), op.sizes.extents));
      for (const scalar type : scalars) {
        if (!op.is(real_only) || !is_complex(type)) jobs.push_back({&op, type, size, 1});
      }
    }
  }
  return jobs;
}

void expect_faults_to_fail(const job& work, const problem& given, const problem& right, slot which) {
  const operand one = work.operands()[which];
  if (one.elements() == 0 || one.is_scratch) return;
  const bool is_int = one.holds == element::integer;
  real scale = 1;
  for (const number value : right[which].values) scale = std::max(scale, std::abs(value));
  const real step = is_int ? 1 : scale * (is_single(work.type) ? 1e-2 : 1e-10);
  const real poison = is_int ? -1 : std::numeric_limits<real>::quiet_NaN();
  // A tall least-squares problem leaves junk after its solution.
  const bool ends_in_junk = work.op->name.substr(0, 4) == "gels" && one.written && !is_int;
  for (const std::size_t at : {std::size_t{0}, ends_in_junk ? 0 : one.elements() - 1}) {
    const number value = right[which].values[at];
    for (const number fault : {value + step, number(poison), number(is_int ? 999 : wrong)}) {
      problem spoiled = right;
      spoiled[which].values[at] = fault;
      EXPECT_FALSE(passes(work, given, spoiled)) << "slot " << which << ", element " << at << " = " << fault;
    }
  }
}

TEST(BenchChecks, PassRightResultsAndFailAFaultInAnyOperand) {
  for (const job& work : small_jobs()) {
    SCOPED_TRACE(work.label());
    const std::vector<problem> pool = random_pool(work);
    for (int i = 0; i < 6; ++i) EXPECT_NO_THROW(check_item(work, "test", i, pool[i], solved(work, pool[i])));
    for (const slot which : slots) expect_faults_to_fail(work, pool[0], solved(work, pool[0]), which);
  }
}

TEST(BenchChecks, FailValuesThatAreOutOfOrder) {
  example eigen("syev", {5});
  swap_rows(eigen.result[b], 1, 2);
  swap_columns(eigen.result[c], 1, 2);
  EXPECT_TRUE(eigen.fails());

  example svd("gesvd", {5});
  swap_rows(svd.result[c], 1, 2);
  for (const slot which : {b, d}) swap_columns(svd.result[which], 1, 2);
  EXPECT_TRUE(svd.fails());

  example negative("gesvd", {5});
  negative.result[c](4) *= -1;
  for (int i = 0; i < 5; ++i) negative.result[b](i, 4) *= -1;
  EXPECT_TRUE(negative.fails());

  example unpivoted("geqp3", {16});
  const problem plain = example("geqrf", {16}).result;
  unpivoted.result = {plain[a], tabulate(16, 1, [](int i, int) { return i + 1; }), plain[b]};
  EXPECT_TRUE(unpivoted.fails());
}

TEST(BenchChecks, FailVectorsThatRebuildTheMatrixButAreNotOrthonormal) {
  example eigen("syev", {5});
  eigen.result[b] = 0.25 * eigen.result[b];
  eigen.result[c] = 2 * eigen.result[c];
  EXPECT_TRUE(eigen.fails());

  for (const slot which : {b, d}) {
    example svd("gesvd", {7, 3});
    svd.result[c] = 0.5 * svd.result[c];
    svd.result[which] = 2 * svd.result[which];
    EXPECT_TRUE(svd.fails());
  }
}

TEST(BenchChecks, FailASolutionThatIsNotTheLeast) {
  example wide("gels", {3, 7});
  problem square = {corner(wide.given[a], 3, 3), dense(3, 1), corner(wide.given[c], 3, 1)};
  lapack::gels(square, c);
  wide.result[c] = corner(square[c], 7, 1);
  EXPECT_TRUE(wide.fails());
}

TEST(BenchChecks, FailAReflectionAndARotationThatIsOnlyStationary) {
  example rotation("closest_rotation", {3});
  const auto diagonal = [](real p, real q, real r) {
    return tabulate(3, 3, [&](int i, int j) { return i == j ? std::array{p, q, r}[i] : 0; });
  };
  rotation.given[a] = diagonal(3, 2, -1);
  for (const real second : {1, -1}) {
    for (const real third : {1, -1}) {
      rotation.result = {rotation.given[a], diagonal(1, second, third)};
      EXPECT_EQ(rotation.fails(), second < 0 || third < 0);
    }
  }
}

TEST(BenchChecks, FailAProductOfInputsCutToTenBits) {
  const job work{&find_routine("gemm"), scalar::f32, {128}, 1};
  const problem given = as_stored(work, random_pool(work).front());
  problem coarse = given;
  for (number& value : coarse[a].values) value = std::round(value.real() * 2048) / 2048;
  problem result = solved(work, coarse);
  result[a] = given[a];
  EXPECT_THROW(check_item(work, "test", 0, given, result), job_failure);
}

TEST(BenchChecks, LuInputsNeedPivotingAndLuWithoutItFails) {
  const job work{&find_routine("getrf"), scalar::f64, {16}, 1};
  const problem given = random_pool(work).front();
  const dense chosen = solved(work, given)[b];
  int swaps = 0;
  for (int i = 0; i < chosen.rows; ++i) swaps += chosen.index(i) != i + 1 ? 1 : 0;
  EXPECT_GE(swaps, 8);

  problem unpivoted = given;
  lapack::eliminate(unpivoted);
  unpivoted[b] = tabulate(16, 1, [](int i, int) { return i + 1; });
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
