#include <cmath>
#include <vector>

#include "support/dense.hpp"
#include "support/fixture.hpp"

namespace support {
namespace {

/// What one thread saw.
struct report {
  sm::index_t problem;
  int rank, size;
  int sum, least;
  double greatest, poisoned, sent, neighbour, rounded_sum;
  bool any_last, any_none, all_every, all_but_first;
};

SMALTI_HOST_DEVICE int value_of(sm::index_t problem, int rank) {
  return (static_cast<int>(problem) * 7 + rank * 13) % 29 - 9;
}

/// Scopes run different numbers of rounds, so that the groups of a warp diverge and some leave early.
template <class Scope>
struct use_collectives {
  static constexpr int max_threads = 1024;
  report* reports;

  SMALTI_HOST_DEVICE void operator()() const {
    const Scope s{};
    report seen{};
    seen.problem = sm::problem_index(s);
    seen.rank = s.rank();
    seen.size = s.size();
    const int last = s.size() - 1;
    const int own = value_of(seen.problem, s.rank());
    const auto posted = sm::vector(sm::shared_memory<double>() + (sm::block{}.rank() - s.rank()), s.size());
    for (int round = 0; round <= seen.problem % 3; ++round) {
      seen.sum += sm::reduce(s, own);
      seen.sent = sm::broadcast(s, own + 0.5, (last + round) % s.size());
    }
    seen.least = sm::reduce(s, own, sm::minimum{});
    seen.greatest = sm::reduce(s, own + 0.25, sm::maximum{});
    seen.poisoned = sm::reduce(s, s.rank() == last / 2 ? not_a_number : 1.0, sm::maximum{});
    seen.rounded_sum = sm::reduce(s, 1.0F / static_cast<float>(3 + s.rank()));
    seen.any_last = sm::any(s, s.rank() == last);
    seen.any_none = sm::any(s, false);
    seen.all_every = sm::all(s, true);
    seen.all_but_first = sm::all(s, s.rank() != 0);
    posted.store(s.rank(), 0, own);
    s.sync();
    seen.neighbour = posted.load(last - s.rank());
    reports[seen.problem * s.size() + s.rank()] = seen;
  }
};

void judge(const std::vector<report>& reports, int members) {
  for (int thread = 0; thread < static_cast<int>(reports.size()); ++thread) {
    const report& seen = reports[thread];
    const int problem = thread / members;
    const int rounds = problem % 3 + 1;
    int sum = 0;
    int least = 99;
    int greatest = -99;
    for (int rank = 0; rank < members; ++rank) {
      sum += value_of(problem, rank);
      least = std::min(least, value_of(problem, rank));
      greatest = std::max(greatest, value_of(problem, rank));
    }
    SCOPED_TRACE(testing::Message() << "thread " << thread << " in scopes of " << members);
    ASSERT_EQ(seen.problem, problem);
    ASSERT_EQ(seen.rank, thread % members);
    ASSERT_EQ(seen.size, members);
    ASSERT_EQ(seen.sum, rounds * sum);
    ASSERT_EQ(seen.least, least);
    ASSERT_EQ(seen.greatest, greatest + 0.25);
    ASSERT_TRUE(std::isnan(seen.poisoned));
    ASSERT_EQ(seen.sent, value_of(problem, (members + rounds - 2) % members) + 0.5);
    ASSERT_EQ(seen.neighbour, value_of(problem, members - 1 - seen.rank));
    ASSERT_EQ(seen.rounded_sum, reports[0].rounded_sum) << "The bits differ between members.";
    ASSERT_TRUE(seen.any_last && !seen.any_none && seen.all_every && !seen.all_but_first);
  }
}

template <class Scope>
void check_scope(const executor& where, sm::dims block) {
  const sm::dims grid{2, 3, 2};
  const buffer<report> reports(where, grid.count() * block.count());
  const sm::launch_config config{grid, block, block.count() * sizeof(double)};
  ASSERT_TRUE(succeeded(run(where, config, use_collectives<Scope>{reports.data()})));
  judge(reports.read(), Scope::is_block ? static_cast<int>(block.count()) : Scope::static_size);
}

SMALTI_EXECUTOR_SUITE(Collectives);

TEST_P(Collectives, WithinAWarp) {
  for (const sm::dims block : {sm::dims{64}, {48}, {4, 6, 2}}) {
    check_scope<sm::thread>(where(), block);
    check_scope<sm::lanes<2>>(where(), block);
    check_scope<sm::lanes<4>>(where(), block);
    check_scope<sm::lanes<8>>(where(), block);
    check_scope<sm::lanes<16>>(where(), block);
  }
  for (const sm::dims block : {sm::dims{32}, {96}, {8, 4, 2}}) check_scope<sm::warp>(where(), block);
}

TEST_P(Collectives, BlocksOfAnySizeAndShape) {
  for (const sm::dims block : {sm::dims{1}, {2}, {31}, {32}, {33}, {96}, {1024}, {5, 7}, {3, 5, 4}, {1, 1, 64}}) {
    check_scope<sm::block<>>(where(), block);
  }
  check_scope<sm::block<1>>(where(), 1);
  check_scope<sm::block<33>>(where(), {3, 11});
  check_scope<sm::block<96>>(where(), {4, 8, 3});
  check_scope<sm::block<256>>(where(), 256);
}

}  // namespace
}  // namespace support
