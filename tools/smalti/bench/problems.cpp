#include "bench/problems.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <limits>

namespace bench {
namespace {

/// Calls `visit` with a value of the type that the GPU stores in this slot.
template <class Visit>
void with_stored_type(scalar type, slot which, Visit visit) {
  if (which == pivots) return visit(int{});
  if (type == scalar::f32) return visit(float{});
  return visit(double{});
}

/// Shares a budget of elements among problems, so that large sizes cost the host little more than small ones.
int affordable(const job& work, std::size_t budget, std::size_t least, std::size_t most) {
  std::size_t elements = 1;
  for (const operand& each : work.operands()) elements = std::max(elements, each.elements());
  return static_cast<int>(std::clamp(budget / elements, least, most));
}

/// A fixed seed, so that a failure can be repeated.
std::mt19937 seeded_for(const job& work) {
  std::seed_seq seed(work.size.begin(), work.size.end());
  return std::mt19937(seed);
}

}  // namespace

problem blank_problem(const job& work) {
  const per_slot<operand> operands = work.operands();
  problem blank;
  for (const slot which : slots) blank[which] = dense(operands[which].rows, operands[which].cols);
  return blank;
}

std::vector<problem> random_pool(const job& work) {
  // The size is odd, so that the pool never lines up with a kernel's warps and blocks.
  std::vector<problem> pool(affordable(work, std::size_t{1} << 16, 7, 1021) | 1, blank_problem(work));
  std::mt19937 random = seeded_for(work);
  std::uniform_real_distribution<double> uniform(-1, 1);
  for (problem& each : pool) {
    for (const slot which : {a, b, c}) {
      for (real& value : each[which].values) value = uniform(random);
    }
    work.op->prepare(each, random);
  }
  return pool;
}

std::vector<int> sampled_items(const job& work) {
  std::vector<int> items(affordable(work, std::size_t{1} << 14, 4, 24));
  std::mt19937 random = seeded_for(work);
  for (int& item : items) item = std::uniform_int_distribution<int>(0, work.count - 1)(random);
  items.front() = 0;
  items.back() = work.count - 1;
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
  return items;
}

std::vector<std::byte> encode(const dense& values, scalar type, slot which) {
  std::vector<std::byte> bytes;
  with_stored_type(type, which, [&](auto stored) {
    bytes.resize(values.values.size() * sizeof stored);
    for (std::size_t i = 0; i < values.values.size(); ++i) {
      stored = static_cast<decltype(stored)>(values.values[i]);
      std::memcpy(&bytes[i * sizeof stored], &stored, sizeof stored);
    }
  });
  return bytes;
}

void decode(const std::vector<std::byte>& bytes, scalar type, slot which, dense& values) {
  with_stored_type(type, which, [&](auto stored) {
    for (std::size_t i = 0; i < values.values.size(); ++i) {
      std::memcpy(&stored, &bytes[i * sizeof stored], sizeof stored);
      values.values[i] = stored;
    }
  });
}

void check_item(const job& work, std::string_view who, int item, problem before, const problem& after) {
  const per_slot<operand> operands = work.operands();
  for (const slot which : slots) {
    decode(encode(before[which], work.type, which), work.type, which, before[which]);  // As the GPU saw it
    if (!operands[which].written && before[which].values != after[which].values) {
      throw job_failure(fmt::format("{} changed an input of item {}.", who, item));
    }
  }
  // LAPACK's epsilon is the unit roundoff, which is half of the C++ one.
  const double epsilon =
      (work.type == scalar::f32 ? std::numeric_limits<float>::epsilon() : std::numeric_limits<double>::epsilon()) / 2;
  const auto residual = static_cast<double>(work.op->error(before, after) / epsilon);
  if (residual < residual_limit) return;
  throw job_failure(fmt::format("{} is wrong in item {}: the scaled residual is {:.3g}, and the limit is {}.", who,
                                item, residual, residual_limit));
}

void check_info(std::string_view who, const std::vector<int>& info) {
  const auto bad = std::find_if(info.begin(), info.end(), [](int value) { return value != 0; });
  if (bad != info.end()) throw job_failure(fmt::format("{} left info[{}] = {}.", who, bad - info.begin(), *bad));
}

}  // namespace bench
