// What a schedule decides: the order of the blocks, and which thread runs next.
#pragma once

#include <array>
#include <numeric>
#include <random>

#include <smalti/sim/simulator.hpp>

#include "lanes.hpp"

namespace smalti::detail::sim {

/// Visits the blocks by a fixed step that is coprime to their count, so that a grid of any size needs no table.
class block_order {
 public:
  block_order(const simulator& options, dims grid) : grid_(grid), count_(grid.count()) {
    if (options.order == schedule::backward) first_ = step_ = count_ - 1;
    if (options.order == schedule::random) {
      std::mt19937_64 random(options.seed);
      first_ = random() % count_;
      step_ = random() % count_;
      while (std::gcd(step_, count_) != 1) ++step_;
    }
  }

  dims grid() const { return grid_; }

  /// The block that takes turn number `turn`.
  dims operator[](index_t turn) const {
    const auto number = static_cast<index_t>((first_ + static_cast<__uint128_t>(turn) * step_) % count_);
    const index_t row = number / grid_.x;
    return {static_cast<int>(number % grid_.x), static_cast<int>(row % grid_.y), static_cast<int>(row / grid_.y)};
  }

 private:
  dims grid_;
  std::uint64_t count_, first_ = 0, step_ = 1;
};

/// The threads that could run. Always taking the lowest (or highest) lets one warp get as far ahead as its barriers
/// allow, which exposes a missing one, and keeps few stacks in the cache.
class ready_set {
 public:
  static constexpr int none = -1;

  explicit ready_set(const simulator& options) : order_(options.order), random_(options.seed) {}

  void add(int warp, unsigned lanes) {
    lanes_[warp] |= lanes;
    warps_ |= bit(warp);
  }

  /// Removes one thread and returns its rank, or `none`.
  int take() {
    if (warps_ == 0) return none;
    const int warp = choose(warps_);
    const int lane = choose(lanes_[warp]);
    lanes_[warp] &= ~bit(lane);
    if (lanes_[warp] == 0) warps_ &= ~bit(warp);
    return warp * warp_size + lane;
  }

 private:
  int choose(unsigned bits) {
    if (order_ == schedule::forward) return lowest(bits);
    if (order_ == schedule::backward) return highest(bits);
    const unsigned from_random_start = bits & (arch::full_mask << (random_() >> 59));
    return lowest(from_random_start != 0 ? from_random_start : bits);
  }

  schedule order_;
  // Knuth's 64-bit generator, since it runs twice at every switch. Its top five bits name a lane.
  std::linear_congruential_engine<std::uint64_t, 6364136223846793005U, 1442695040888963407U, 0> random_;
  unsigned warps_ = 0;
  std::array<unsigned, warps_for(most_threads)> lanes_{};
};

}  // namespace smalti::detail::sim
