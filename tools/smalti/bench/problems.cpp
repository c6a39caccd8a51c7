#include "bench/problems.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <limits>

namespace bench {
namespace {

/// Calls `visit` with a value of the type that the GPU stores in this operand, or in each half of a complex number.
template <class Visit>
void with_stored_type(scalar type, const operand& one, Visit visit) {
  if (one.holds == element::integer) return visit(int{});
  if (is_single(type)) return visit(float{});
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
  const per_slot<operand> operands = work.operands();
  for (problem& each : pool) {
    for (const slot which : slots) {
      if (!operands[which].read || operands[which].holds == element::integer) continue;
      const bool has_two_parts = operands[which].parts(work.type) == 2;
      for (number& value : each[which].values) value = number{uniform(random), has_two_parts ? uniform(random) : 0};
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

std::vector<std::byte> encode(const job& work, slot which, const dense& values) {
  const operand one = work.operands()[which];
  std::vector<std::byte> bytes(work.item_bytes(which));
  with_stored_type(work.type, one, [&](auto zero) {
    using part = decltype(zero);
    const std::size_t size = one.parts(work.type) * sizeof(part);
    for (std::size_t i = 0; i < one.elements(); ++i) {
      const part parts[] = {static_cast<part>(values.values[i].real()), static_cast<part>(values.values[i].imag())};
      std::memcpy(&bytes[i * size], parts, size);
    }
  });
  return bytes;
}

dense decode(const job& work, slot which, const std::vector<std::byte>& bytes) {
  const operand one = work.operands()[which];
  dense values(one.rows, one.cols);
  with_stored_type(work.type, one, [&](auto zero) {
    const std::size_t size = one.parts(work.type) * sizeof zero;
    for (std::size_t i = 0; i < one.elements(); ++i) {
      decltype(zero) parts[] = {zero, zero};
      std::memcpy(parts, &bytes[i * size], size);
      values.values[i] = number(parts[0], parts[1]);
    }
  });
  return values;
}

problem as_stored(const job& work, const problem& exact) {
  problem stored;
  for (const slot which : slots) stored[which] = decode(work, which, encode(work, which, exact[which]));
  return stored;
}

void check_item(const job& work, std::string_view who, int item, const problem& before, const problem& after,
                double limit) {
  const per_slot<operand> operands = work.operands();
  const problem given = as_stored(work, before);
  for (const slot which : slots) {
    if (!operands[which].written && given[which].values != after[which].values) {
      throw job_failure(fmt::format("{} changed an input of item {}.", who, item));
    }
  }
  // LAPACK's epsilon is the unit roundoff, which is half of the C++ one.
  const double epsilon =
      (is_single(work.type) ? std::numeric_limits<float>::epsilon() : std::numeric_limits<double>::epsilon()) / 2;
  const auto residual = static_cast<double>(work.op->error(given, after) / epsilon);
  if (residual < limit) return;
  throw job_failure(fmt::format("{} is wrong in item {}: the scaled residual is {:.3g}, and the limit is {}.", who,
                                item, residual, limit));
}

void check_info(std::string_view who, const std::vector<int>& info) {
  const auto bad = std::find_if(info.begin(), info.end(), [](int value) { return value != 0; });
  if (bad != info.end()) throw job_failure(fmt::format("{} left info[{}] = {}.", who, bad - info.begin(), *bad));
}

}  // namespace bench
