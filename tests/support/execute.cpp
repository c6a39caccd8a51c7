#include "support/execute.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <stdexcept>

#include "support/placed_operand.hpp"

namespace support {
namespace {

constexpr int most_shared_bytes = 46 * 1024;  // What every GPU has, less the block's scratch

sm::dims block_of(const subject& tested, const setting& how) {
  if (how.block.count() > 0) return how.block;
  return tested.members == sm::dynamic ? 70 : tested.members;
}

void collect_results(const subject& tested, const raw_buffer& results, int members, std::vector<outcome>& outcomes) {
  std::vector<unsigned char> bytes(outcomes.size() * members * tested.which.result_bytes);
  results.download(bytes.data());
  const unsigned char* next = bytes.data();
  for (outcome& item : outcomes) {
    item.results = tested.which.read_result(next);
    item.result = item.results(0);
    for (int member = 0; member < members; ++member, next += tested.which.result_bytes) {
      ASSERT_EQ(tested.which.read_result(next), item.results)
          << "Member " << member << " disagrees in item " << &item - outcomes.data();
    }
  }
}

}  // namespace

std::vector<outcome> execute(const executor& where, const subject& tested, const std::vector<problem>& problems,
                             const setting& how) {
  SCOPED_TRACE(name_of(tested));
  arguments given{{}, how.alpha.real(), how.beta.real(), static_cast<int>(problems.size()) - how.spare_items, nullptr,
                  0,  how.alpha.imag(), how.beta.imag()};
  const int alignment = tested.type == precision::c64 ? 16 : 8;
  std::deque<placed_operand> operands;
  for (int i = 0; i < tested.passed.count; ++i) {
    given.operands[i] = operands.emplace_back(where, tested, i, problems, how).data();
    given.operands[i].shared_offset = given.shared_bytes;
    given.shared_bytes += (operands.back().item_bytes() + alignment - 1) / alignment * alignment;
  }
  if (!how.in_shared_memory || given.shared_bytes > most_shared_bytes) given.shared_bytes = 0;

  // Smaller scopes share blocks of two warps, or of as many items as the shared memory holds.
  const int members = tested.is_block ? static_cast<int>(block_of(tested, how).count()) : tested.members;
  const int per_block =
      tested.is_block ? 1 : std::min(64 / members, most_shared_bytes / std::max(given.shared_bytes, 1));
  const sm::launch_config config{(given.count + per_block - 1) / per_block,
                                 tested.is_block ? block_of(tested, how) : per_block * members,
                                 static_cast<std::size_t>(per_block) * given.shared_bytes};

  const raw_buffer results(where, problems.size() * members * tested.which.result_bytes);
  given.results = results.data();
  if (const sm::status status = tested.call(where, config, given); !status.ok()) {
    throw std::runtime_error(name_of(tested) + " on " + std::to_string(problems[0][0].rows) + " x " +
                             std::to_string(problems[0][0].cols) + ": " + status.message());
  }

  std::vector<outcome> outcomes;
  outcomes.reserve(problems.size());
  for (const problem& item : problems) outcomes.push_back({item, 0});
  for (placed_operand& operand : operands) operand.collect(outcomes);
  if (tested.from != caller::host || tested.which.host_reports) collect_results(tested, results, members, outcomes);
  return outcomes;
}

outcome execute_one(const executor& where, const subject& tested, const problem& given, const setting& how) {
  return execute(where, tested, std::vector<problem>(1, given), how).front();
}

}  // namespace support
