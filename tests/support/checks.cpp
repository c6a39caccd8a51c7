#include "support/checks.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>

#include "support/blocks.hpp"

namespace support {
namespace {

std::string name_of(extents size, const setting& how, int count, unsigned seed) {
  return (testing::Message() << "m " << size.m << ", n " << size.n << ", k " << size.k << ", " << count
                             << " items, seed " << seed << ", alpha " << how.alpha << ", beta " << how.beta
                             << ", block " << how.block.x << "x" << how.block.y << "x" << how.block.z << ", offset "
                             << how.offset << ", item padding " << how.item_padding << ", increment " << how.increment
                             << ", shared operand " << how.shared_operand
                             << (how.in_shared_memory ? ", in shared memory" : ""))
      .GetString();
}

/// Enough items for several blocks and a ragged tail, where items are small enough to share a block.
int host_count(const subject& tested, extents size) {
  if (tested.passed.operands[tested.passed.count - 1].has(as::plain)) return 1;
  const int largest = std::max({size.m, size.n, size.k});
  return largest <= 4 ? 523 : largest <= 8 ? 139 : largest <= 16 ? 37 : full_batch;
}

void check_one(const executor& where, const subject& tested, extents size) {
  const int count = tested.from == caller::host ? host_count(tested, size) : full_batch;
  const int few = std::min(count, 3);
  setting how;
  how.alpha = {-0.5, 0.25};
  how.beta = {0.75, -0.5};
  verify(where, tested, size, how, count);

  setting other = how;
  other.increment = 3;
  other.offset = 1;
  other.in_shared_memory = tested.from == caller::kernel;
  verify(where, tested, size, other, count, 2);

  if (tested.from == caller::host) {
    other = how;
    other.item_padding = 5;
    verify(where, tested, size, other, std::min(count, 2 * full_batch + 1), 3);
    for (int i = 0; i < tested.passed.count; ++i) {
      if (tested.passed.operands[i].has(as::output | as::interleaved | as::plain | as::raw)) continue;
      other = how;
      other.shared_operand = i;
      verify(where, tested, size, other, std::min(count, 5), 4);
    }
  }

  using pairs = std::vector<std::pair<double, double>>;
  const pairs special = tested.which.takes == scalars::alpha_and_beta ? pairs{{1, 0}, {0, 0.5}, {0, 0}, {-1, 1}}
                        : tested.which.takes == scalars::alpha        ? pairs{{1, 0}, {0, 0}}
                                                                      : pairs{};
  for (const auto& [alpha, beta] : special) {
    how.alpha = alpha;
    how.beta = beta;
    verify(where, tested, size, how, few, 5);
  }
}

/// The setting with the scalars that the call will see.
setting as_passed(const subject& tested, setting how) {
  if (!is_complex(tested.type) || tested.which.real_alpha) how.alpha.imag(0);
  if (!is_complex(tested.type) || tested.which.real_beta) how.beta.imag(0);
  return how;
}

executor in_full_batches(executor where) {
  where.regime = sm::regime::full;
  return where;
}

/// A test's batch is small, so a host call needs to be told to take the plan of a full one. Two of the simulator's
/// orders take one regime each.
std::vector<executor> in_each_regime(const executor& where, const subject& tested) {
  if (tested.from != caller::host || where.kind == target::forward) return {where};
  if (where.kind == target::backward) return {in_full_batches(where)};
  return {where, in_full_batches(where)};
}

}  // namespace

extents resolved(const subject& tested, extents size) {
  const auto pick = [](int fixed, int free) { return fixed == sm::dynamic ? free : fixed; };
  return {pick(tested.size.m, size.m), pick(tested.size.n, size.n), pick(tested.size.k, size.k)};
}

void verify(const executor& where, const subject& tested, extents size, const setting& how, int count, unsigned seed) {
  const trial on{tested, tested.type, resolved(tested, size), as_passed(tested, how)};
  SCOPED_TRACE(name_of(tested) + ", " + name_of(on.size, on.how, count, seed));
  const std::vector<test_case> cases = make_cases(on, count, seed);
  std::vector<problem> problems;
  problems.reserve(cases.size());
  for (const test_case& item : cases) problems.push_back(item.operands);

  for (const executor& planned : in_each_regime(where, tested)) {
    const std::vector<outcome> outcomes = execute(planned, tested, problems, how);
    for (int item = 0; item < count; ++item) {
      const std::string fault = faults_of(on, cases[item], outcomes[item]);
      ASSERT_TRUE(fault.empty()) << "Item " << item << " (" << cases[item].label << "), regime "
                                 << static_cast<int>(planned.regime) << ": " << fault;
    }
  }
}

void check(const executor& where, const std::vector<subject>& subjects, const std::vector<extents>& sizes) {
  for (const subject& tested : subjects) {
    for (const extents size : sizes) check_one(where, tested, resolved(tested, size));
  }
}

void check_at_random(const executor& where, const std::vector<subject>& subjects, int largest, int rounds) {
  generator draw(precision::f32, 2024 + static_cast<unsigned>(where.kind));
  for (const subject& tested : subjects) {
    for (int round = 0; round < rounds; ++round) {
      const extents size{draw.below(largest + 1), draw.below(largest + 1), draw.below(largest + 1)};
      setting how;
      how.alpha = std::ldexp(2 * draw.below(2) - 1, -draw.below(3));
      how.beta = draw.below(4) * 0.25;
      if (is_complex(tested.type)) how.alpha *= number(1, draw.below(3) - 1);
      if (tested.members == sm::dynamic) how.block = {1 + draw.below(20), 1 + draw.below(3), 1 + draw.below(2)};
      how.leading_padding = draw.below(5);
      how.increment = (2 * draw.below(2) - 1) * (1 + draw.below(3));
      how.item_padding = draw.below(4);
      how.offset = draw.below(4);
      how.in_shared_memory = tested.from == caller::kernel && draw.below(2) == 1;
      const int count = 1 + draw.below(full_batch + 2);
      verify(where, tested, size, how, count, draw.below(1000000));
    }
  }
}

void check_block_shapes(const executor& where, const std::vector<subject>& subjects, extents size) {
  for (const subject& tested : subjects) {
    if (tested.members != sm::dynamic) continue;
    for (const sm::dims block : any_blocks()) {
      setting how;
      how.block = block;
      how.in_shared_memory = true;
      verify(where, tested, size, how, 2);
    }
  }
}

void check_repeatable(const executor& where, const std::vector<subject>& subjects, extents size) {
  for (const subject& tested : subjects) {
    const trial on{tested, tested.type, resolved(tested, size), {}};
    const std::vector<test_case> cases = make_cases(on, full_batch, 1);
    std::vector<problem> problems(1000);
    for (std::size_t item = 0; item < problems.size(); ++item) problems[item] = cases[item % full_batch].operands;
    problems[777] = cases[0].operands;
    const outcome alone = execute_one(in_full_batches(where), tested, problems[777]);
    const outcome among_others = execute(where, tested, problems)[777];
    EXPECT_EQ(faults_of(on, cases[0], alone), "") << name_of(tested);
    EXPECT_EQ(alone.operands, among_others.operands) << name_of(tested);
    EXPECT_EQ(alone.results, among_others.results) << name_of(tested);
  }
}

void check_counts(const executor& where, const std::vector<subject>& subjects, const std::vector<int>& counts,
                  extents size) {
  setting how;
  how.spare_items = 1;
  for (const subject& tested : subjects) {
    const trial on{tested, tested.type, resolved(tested, size), how};
    const std::vector<test_case> cases = make_cases(on, full_batch, 1);
    for (const int count : counts) {
      SCOPED_TRACE(name_of(tested) + ", " + std::to_string(count) + " items");
      std::vector<problem> problems(count + 1);
      for (int item = 0; item < count; ++item) problems[item] = cases[item % full_batch].operands;
      problems[count] = cases[0].operands;  // A call on it would succeed, and so would write.
      const std::vector<outcome> found = execute(where, tested, problems, how);
      for (int item = 0; item < count; ++item) {
        const outcome& first = found[item % full_batch];
        const bool repeats =
            item >= full_batch && found[item].operands == first.operands && found[item].result == first.result;
        if (repeats) continue;
        ASSERT_EQ(faults_of(on, cases[item % full_batch], found[item]), "") << "Item " << item;
      }
      EXPECT_EQ(found[count].operands, problems[count]);
    }
  }
}

void check_mismatches(const executor& where, const std::vector<subject>& subjects, extents size) {
  for (const subject& tested : subjects) {
    const signature shapes = tested.which.operands(resolved(tested, size));
    generator draw(tested.type, 1);
    for (int wrong = 0; wrong < shapes.count; ++wrong) {
      if (tested.which.misfits[wrong] == 0) continue;
      if (!tested.passed.operands[wrong].has(as::run_time) || tested.passed.operands[wrong].has(as::raw)) continue;
      SCOPED_TRACE(name_of(tested) + " with a row missing from operand " + std::to_string(wrong));
      problem given;
      for (int i = 0; i < shapes.count; ++i) {
        const operand_spec& shape = shapes.operands[i];
        const int rows = shape.rows - (i == wrong ? 1 : 0);
        given[i] = shape.has(as::integer) ? filled(rows, shape.cols, rows)
                                          : rounded(draw.uniform(rows, shape.cols), tested.type_of(i));
      }
      const outcome found = execute_one(where, tested, given);
      if (!tested.which.returns_info) {
        EXPECT_TRUE(std::isnan(found.result)) << found.result;
      } else {
        EXPECT_EQ(found.result, -tested.which.misfits[wrong]);
      }
      EXPECT_EQ(found.operands, given);
    }
  }
}

}  // namespace support
