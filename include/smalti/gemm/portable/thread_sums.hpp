// The finished sums of one thread, in the form that the epilogue takes.
#pragma once

#include <smalti/arch/barrier.hpp>
#include <smalti/gemm/split_k.hpp>

namespace smalti::detail::matmul {

/// Where a thread's Count rows, or columns, lie: in groups of Group neighbours, which start Step apart.
template <int Count, int Group, int Step>
struct spacing {
  static constexpr int count = Count;
  static constexpr int group = Group;

  SMALTI_INLINE static constexpr int of(int n) { return n / Group * Step + n % Group; }
};

template <class Sum, class Rows, class Cols>
class thread_sums {
  static constexpr int run = min<int>(Rows::group, arch::widest_access / sizeof(Sum));
  static constexpr int runs_down = Rows::count / run;
  using packet = arch::packet<Sum, run>;

 public:
  static constexpr int bytes = Rows::count * Cols::count * sizeof(Sum);

  /// The first lies at (i, j) of the tile, and value(r, c) is that of the thread's row r and column c.
  template <class Value>
  SMALTI_INLINE thread_sums(int i, int j, Value value) : i_(i), j_(j) {
    repeat<Cols::count>([&](int c) {
      repeat<Rows::count>([&](int r) { runs_[c * runs_down + r / run].values[r % run] = value(r, c); });
    });
  }

  template <class Function>
  SMALTI_INLINE void for_each_run(Function f) {
    if (!holds_any_) return;
    repeat<Cols::count * runs_down>([&](int n) SMALTI_INLINE_LAMBDA {
      f(i_ + Rows::of(n % runs_down * run), j_ + Cols::of(n / runs_down), runs_[n]);
    });
  }

  /// For a block of Teams teams of Members threads, which have shared out the k of one tile. The first team adds the
  /// others' sums to its own, in order, through shared memory.
  template <int Teams, int Members>
  SMALTI_INLINE void add_teams() {
    const int team = thread_index().x / Members;
    const auto slot = [&](int of_team, int n) {
      return shared_memory<Sum>() + (((n * (Teams - 1) + of_team - 1) * Members + thread_index().x % Members) * run);
    };
    arch::block_barrier();  // The stages are free.
    holds_any_ = team == 0;
    if (team != 0) repeat<Cols::count * runs_down>([&](int n) { arch::store_packet(slot(team, n), runs_[n]); });
    arch::block_barrier();
    SMALTI_NO_UNROLL
    for (int other = 1; other < Teams && team == 0; ++other) {
      repeat<Cols::count * runs_down>([&](int n) { add_run(runs_[n], arch::load_packet<run>(slot(other, n))); });
    }
  }

 private:
  int i_, j_;
  bool holds_any_ = true;
  packet runs_[Cols::count * runs_down];
};

}  // namespace smalti::detail::matmul
