// The one kernel behind the batched calls: it stages a block's items, gives each to a team, and calls the routine.
#pragma once

#include <smalti/host/staging.hpp>
#include <smalti/scope/grid.hpp>

namespace smalti::detail {

/// A batch as one argument of a routine. Position tells apart two arguments of one type.
template <int Position, class Batch, bool Written>
struct batch_argument {
  using batch_type = Batch;
  static constexpr int position = Position;
  static constexpr bool is_written = Written;

  Batch batch;
  bool is_read;
};

/// An argument that each team takes straight from global memory.
template <class Argument>
struct direct_argument : Argument {
  static constexpr int bytes = 0;

  SMALTI_INLINE void fetch(void* /*area*/, index_t /*first*/, int /*present*/) const {}
  SMALTI_INLINE void flush(void* /*area*/, index_t /*first*/, int /*present*/) const {}
  SMALTI_INLINE auto item(void* /*area*/, index_t first, int slot) const { return this->batch[first + slot]; }
};

/// An argument that passes through a staging_area.
template <class Argument, class Area>
struct staged_argument : Argument {
  static constexpr int bytes = Area::bytes;

  SMALTI_INLINE void fetch(void* area, index_t first, int present) const {
    // Part of the other triangle is written back too, so it must have been fetched.
    constexpr bool is_partly_written = Argument::is_written && (Argument::batch_type::item::form & form::triangle) != 0;
    if (this->is_read || is_partly_written) Area(area).fetch(this->batch, first, present);
  }

  SMALTI_INLINE void flush([[maybe_unused]] void* area, [[maybe_unused]] index_t first,
                           [[maybe_unused]] int present) const {
    if constexpr (Argument::is_written && Argument::batch_type::item::is_writable) {
      Area(area).flush(this->batch, first, present);
    }
  }

  SMALTI_INLINE auto item(void* area, index_t /*first*/, int slot) const { return Area(area)[slot]; }
};

template <class Team>
SMALTI_INLINE constexpr int relay_bytes([[maybe_unused]] int threads) {
  if constexpr (Team::is_grid) {
    return threads / Team::rows * Team::relay_bytes;
  } else {
    return 0;
  }
}

/// Routine is called as routine(team, items...), and what it returns goes to results[item] unless that is null.
template <class Team, int Threads, int MinBlocks, class Routine, class Result, class... Arguments>
struct batch_kernel : Arguments... {
  using smalti_kernel_tag = void;
  static constexpr int max_threads = Threads;
  static constexpr int min_blocks = MinBlocks;
  static constexpr int items = Threads / Team::static_size;
  static constexpr int staged_bytes = (Arguments::bytes + ...);
  static constexpr int shared_bytes = staged_bytes + relay_bytes<Team>(Threads);

  Routine routine;
  Result* results;
  index_t count;

  SMALTI_INLINE void operator()() const {
    const index_t first = index_t{block_index().x} * items;
    const int present = items == 1 ? 1 : static_cast<int>(min<index_t>(count - first, items));
    if constexpr (staged_bytes != 0) {
      (Arguments::fetch(area<Arguments>(), first, present), ...);
      arch::commit_copies();
      arch::wait_for_copies();
      arch::block_barrier();
    }
    const int rank = thread_index().x;
    const int slot = items == 1 ? 0 : static_cast<int>(static_cast<unsigned>(rank) / Team::static_size);
    if (joins_in(slot < present)) {
      const Team team = team_of(rank, slot < present);
      const int mine = shuffles ? min(slot, present - 1) : slot;
      const Result result = routine(no_trailing_sync(team), Arguments::item(area<Arguments>(), first, mine)...);
      if (results != nullptr && is_leader(team)) observed(results + first + mine, access::write) = result;
    }
    if constexpr (((Arguments::bytes != 0 && Arguments::is_written) || ...)) {
      arch::block_barrier();
      (Arguments::flush(area<Arguments>(), first, present), ...);
    }
  }

 private:
  static constexpr bool shuffles = Team::is_grid && !is_lone<Team>;

  template <class Argument>
  SMALTI_INLINE static void* area() {
    constexpr int offset = ((Arguments::position < Argument::position ? Arguments::bytes : 0) + ...);
    return staged_bytes == 0 ? nullptr : shared_memory<unsigned char>() + offset;
  }

  SMALTI_INLINE static void* relay(unsigned rank) {
    if (Team::relay_bytes == 0) return nullptr;
    return shared_memory<unsigned char>() + staged_bytes + rank / Team::rows * Team::relay_bytes;
  }

  SMALTI_INLINE static bool joins_in(bool has_item) {
    // Shuffles are cheapest in a warp that the compiler knows to be whole. So a vote decides for all its lanes, and a
    // team past the end of the batch repeats the last item and stores nothing.
    return shuffles ? items == 1 || arch::ballot(arch::full_mask, has_item) != 0 : has_item;
  }

  SMALTI_INLINE static Team team_of([[maybe_unused]] int rank, [[maybe_unused]] bool has_item) {
    if constexpr (!Team::is_grid) {
      return {};
    } else if constexpr (is_lone<Team>) {
      return Team(0, 0, true);
    } else {
      return Team(arch::full_mask, rank, has_item || Team::static_size >= arch::warp_size, relay(rank));
    }
  }
};

}  // namespace smalti::detail
