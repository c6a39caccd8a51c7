// The race detector against the definition of happens-before, on random programs.
#include <array>
#include <bitset>
#include <random>

#include "sim/planted.hpp"

namespace planted {
namespace {

constexpr int threads = 64;
constexpr int steps = 24;
constexpr std::array active{0, 1, 2, 3, 32, 33};  // Few threads, so that barriers often order them

enum class action { read, write, warp_barrier, block_barrier };

struct step {
  action what;
  int block, thread;
  unsigned mask;     // Of a barrier in the warp of `thread`
  int first, bytes;  // Of an access

  bool is_access() const { return what == action::read || what == action::write; }

  bool involves(int in_block, int other) const {
    if (in_block != block) return false;
    if (what == action::warp_barrier) return other / 32 == thread / 32 && (mask >> other % 32 & 1) != 0;
    return what == action::block_barrier || other == thread;
  }
};

/// Each thread takes its steps in this order, so no program can deadlock.
using program = std::array<step, steps>;

program random_program(std::mt19937& random) {
  const auto below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
  const int reach = 2 + below(active.size() - 1);
  const bool two_blocks = below(4) == 0;
  program result{};
  for (step& next : result) {
    const int draw = below(20);
    next.what = draw < 8 ? action::read : draw < 9 ? action::write : action::warp_barrier;
    if (draw == 19) next.what = action::block_barrier;
    next.block = two_blocks ? below(2) : 0;
    next.thread = active[below(reach)];
    next.mask = below(8) == 0 ? arch::full_mask : below(16) | 1U << next.thread % 32;
    next.bytes = 4 << below(2);
    next.first = next.bytes * below(8 / next.bytes);
  }
  return result;
}

bool conflict(const step& a, const step& b) {
  return a.is_access() && b.is_access() && (a.what == action::write || b.what == action::write) &&
         a.first < b.first + b.bytes && b.first < a.first + a.bytes;
}

/// A step comes after every earlier step that shares a thread with it, and after all that those come after.
bool has_race(const program& given) {
  std::array<std::bitset<steps>, steps> before;
  for (int later = 0; later < steps; ++later) {
    for (int earlier = 0; earlier < later; ++earlier) {
      for (int thread = 0; thread < threads; ++thread) {
        const int block = given[later].block;
        if (!given[earlier].involves(block, thread) || !given[later].involves(block, thread)) continue;
        before[later] |= before[earlier];
        before[later].set(earlier);
      }
    }
    for (int earlier = 0; earlier < later; ++earlier) {
      if (!before[later][earlier] && conflict(given[earlier], given[later])) return true;
    }
  }
  return false;
}

template <class T>
void touch(char* memory, const step& now) {
  const auto x = sm::vector<1>(reinterpret_cast<T*>(memory + now.first));
  if (now.what == action::read) x.load(0);
  if (now.what == action::write) x.store(0, 0, 1);
}

void interpret(const program& given, char* memory) {
  for (const step& now : given) {
    if (!now.involves(sm::block_index().x, rank())) continue;
    if (now.what == action::block_barrier) arch::block_barrier();
    if (now.what == action::warp_barrier) arch::warp_barrier(now.mask);
    if (now.is_access()) (now.bytes == 4 ? touch<float> : touch<double>)(memory, now);
  }
}

TEST(RandomPrograms, AreReportedExactlyIfTheyRace) {
  constexpr int programs = 1500;
  std::mt19937 random(1);
  alignas(8) std::array<char, 8> memory{};
  int racy = 0;
  for (int number = 0; number < programs; ++number) {
    const program given = random_program(random);
    const bool expected = has_race(given);
    racy += expected ? 1 : 0;
    for (const sm::simulator& cpu : schedules()) {
      const sm::status status = sm::launch(cpu, {2, threads}, [&] { interpret(given, memory.data()); });
      ASSERT_TRUE(expected ? support::refused(status, sm::status_code::kernel_fault, "launch: race")
                           : support::succeeded(status))
          << "program " << number << ", " << name_of(cpu);
    }
  }
  EXPECT_GT(racy, programs / 5);
  EXPECT_LT(racy, programs * 4 / 5);
}

}  // namespace
}  // namespace planted
