#include <array>

#include "blas/entry_checks.hpp"

namespace support {
namespace {

/// A complex number stands for the map t -> re t + im. Composing them is associative, and far from commutative.
struct then {
  template <class T>
  SMALTI_HOST_DEVICE T operator()(T first, T second) const {
    return {second.re * first.re, second.re * first.im + second.im};
  }
};

/// Real vectors are summed, and complex ones composed. An exclusive scan starts from alpha.
template <bool Inclusive, bool InPlace = false>
struct scan : cannot_fail {
  static constexpr const char* name = Inclusive ? "inclusive_scan" : "exclusive_scan";
  static constexpr signature operands(extents e) {
    return InPlace ? signature{{e.m, 1, as::output}} : signature{{e.m, 1}, {e.m, 1, as::output}};
  }
  SMALTI_TEST_CALL(x, y) {
    using combine = std::conditional_t<sm::detail::is_complex<Alpha>, then, sm::plus>;
    if constexpr (InPlace) {
      return sm::exclusive_scan(s, x, x, alpha, combine{});
    } else if constexpr (Inclusive) {
      return sm::inclusive_scan(s, x, y, combine{});
    } else {
      return sm::exclusive_scan(s, x, y, alpha, combine{});
    }
  }
  static void make(test_case& item, generator& draw, const trial& on) {
    dense& x = item.operands[0] = short_numbers(draw, on.size.m, 1);
    for (int i = 0; is_complex(on.type) && i < x.rows; ++i) x(i) = 2 * draw.below(2) - 1;
    if (item.may_fail && x.rows > 0 && !is_complex(on.type)) x(draw.below(x.rows)) = not_a_number;
  }
  static void judge(verdict& says, const trial& on, const test_case& given, const outcome& found) {
    const dense& x = given.operands[0];
    std::vector<complex_double> sums;
    if (!Inclusive) sums.emplace_back(on.how.alpha);
    for (int i = 0; i < x.rows; ++i) {
      const complex_double next = x.at(i);
      sums.push_back(sums.empty() ? next : is_complex(on.type) ? then{}(sums.back(), next) : sums.back() + next);
    }
    require_entries(says, on, found, InPlace ? 0 : 1, [&](int i, int /*j*/) { return number{sums[i].re, sums[i].im}; });
  }
};

SMALTI_EXECUTOR_SUITE(VectorScan);

TEST_P(VectorScan, AtEveryScope) {
  const std::vector<subject> all = basic_cover<scan<true>, complex_float, double, as::padded>::run_time<any_length>();
  check(where(), all, {{0}, {1}, {5}, {128}, {301}});
  check_at_random(where(), all, 600, 2);
  check_block_shapes(where(), all, {411});
  check_mismatches(where(), all);
}

TEST_P(VectorScan, ExclusiveAndInPlace) {
  check_routine<scan<false, true>, complex_double, sm::lanes<8>, size<37>>(where());
  check(where(), {from_host<scan<true>, float, size<7>>(), from_host<scan<false, true>, float, size<96>>(),
                  from_host<scan<false>, complex_float, size<4100>>()});
}

/// What one member got from the collectives.
struct report {
  complex_float inclusive, exclusive;
  int count;
  sm::keyed_index<float> largest, first_nan;
  sm::keyed_index<int, sm::index_t> smallest;
};

SMALTI_HOST_DEVICE complex_float map_of(int rank) {
  return {rank % 3 == 1 ? -1.0F : 1.0F, static_cast<float>(rank % 7)};
}

template <class Scope>
struct use_collectives {
  static constexpr int max_threads = 1024;
  report* reports;

  SMALTI_HOST_DEVICE void operator()() const {
    const Scope s{};
    const int rank = s.rank();
    const int backwards = s.size() - 1 - rank;
    const float spoiled = rank % 5 == 1 ? sm::detail::arch::not_a_number<float>() : 1.0F;
    reports[sm::problem_index(s) * s.size() + rank] = {sm::inclusive_scan(s, map_of(rank), then{}),
                                                       sm::exclusive_scan(s, map_of(rank), {2, 3}, then{}),
                                                       sm::exclusive_scan(s, 1),
                                                       sm::argmax(s, static_cast<float>(backwards % 2), backwards),
                                                       sm::argmin(s, spoiled, rank),
                                                       sm::argmin(s, -(rank % 2), (sm::index_t{1} << 40) + rank)};
  }
};

template <class Scope>
void check_members(const executor& where, sm::dims block) {
  const int members = Scope::is_block ? static_cast<int>(block.count()) : Scope::static_size;
  const buffer<report> reports(where, 2 * block.count());
  ASSERT_TRUE(succeeded(run(where, {2, block}, use_collectives<Scope>{reports.data()})));
  const int second = members > 1 ? 1 : 0;
  complex_float before{};
  int thread = 0;
  for (const report& seen : reports.read()) {
    const int rank = thread++ % members;
    SCOPED_TRACE(testing::Message() << "rank " << rank << " of " << members);
    if (rank == 0) before = {1, 0};
    ASSERT_TRUE(seen.exclusive == then{}(complex_float{2, 3}, before));
    before = then{}(before, map_of(rank));
    ASSERT_TRUE(seen.inclusive == before);
    ASSERT_EQ(seen.count, rank);
    ASSERT_EQ(seen.largest.key, second);
    ASSERT_EQ(seen.largest.index, second);
    ASSERT_EQ(seen.first_nan.index, second);
    ASSERT_EQ(seen.smallest.key, -second);
    ASSERT_EQ(seen.smallest.index, (sm::index_t{1} << 40) + second);
  }
}

/// As cuComplex.
struct alignas(8) two_floats {
  float x, y;
};

/// Neither of its results has the type of the elements.
struct converting_sum {
  SMALTI_HOST_DEVICE two_floats operator()(two_floats a, two_floats b) const { return {a.x + b.x, a.y + b.y}; }
  SMALTI_HOST_DEVICE int operator()(short a, short b) const { return a + b; }
};

TEST(ScanFunctor, MayReturnAnotherType) {
  const sm::thread s;
  std::array<two_floats, 2> z{{{1, 2}, {3, 4}}};
  sm::inclusive_scan(s, sm::vector<2>(z.data()), sm::vector<2>(z.data()), converting_sum{});
  EXPECT_EQ(z[1].y, 6);
  EXPECT_EQ(sm::inclusive_scan(s, complex_float(2), converting_sum{}).re, 2);
  EXPECT_EQ(sm::exclusive_scan(s, complex_float(2), 3, converting_sum{}).re, 3);
  const std::array<short, 2> counts{2, 3};
  EXPECT_EQ(sm::reduce(s, sm::vector<2>(counts.data()), converting_sum{}), 5);
}

SMALTI_EXECUTOR_SUITE(MemberScan);

TEST_P(MemberScan, ScansAndExtremesOfOneValueEach) {
  check_members<sm::thread>(where(), 3);
  check_members<sm::lanes<2>>(where(), 6);
  check_members<sm::lanes<8>>(where(), 40);
  check_members<sm::warp>(where(), 64);
  check_members<sm::block<96>>(where(), 96);
  for (const sm::dims block : {sm::dims{1}, {31}, {33}, {96}, {1024}, {5, 7}, {3, 5, 4}}) {
    check_members<sm::block<>>(where(), block);
  }
}

}  // namespace
}  // namespace support
