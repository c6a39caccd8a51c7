// Splits the block rows of one system among the blocks of a cluster, so that a long horizon stays on the chip.
#pragma once

#include <smalti/arch/peers.hpp>
#include <smalti/structured/row_team.hpp>

namespace smalti::detail {

/// `parts` blocks of whole warps, each with `length` block rows but the last, which has at least one.
struct horizon_split {
  static constexpr int mailbox_elements = 8;  // Room for three mailboxes, in whole packets

  int parts, length, threads;

  SMALTI_INLINE constexpr int warps() const { return threads / arch::warp_size; }

  /// The elements of shared memory for the mailboxes, and for two sets of a pair from every warp.
  SMALTI_INLINE constexpr int exchanged() const { return mailbox_elements + 2 * 2 * parts * warps(); }
};

/// One block's stretch, with the members of whole_horizon. A system in one part needs no cluster.
///
/// No part finishes a total before every warp of every part has begun it. So with two sets of results that take turns,
/// and a total between any two posts, no message can overtake the reading of the one before it. Nor can a post: a
/// block has read all that it needs from the board before it begins that total.
template <class T>
class horizon_part {
 public:
  int first, count;

  SMALTI_INLINE horizon_part(horizon_split split, int blocks, T* exchange)
      : first(block_index().x % split.parts * split.length),
        count(min(split.length, blocks - first)),
        split_(split),
        part_(block_index().x % split.parts),
        exchange_(exchange) {}

  SMALTI_INLINE int rank() const { return thread_index().x; }
  SMALTI_INLINE int size() const { return split_.threads; }
  SMALTI_INLINE bool leads() const { return part_ == 0 && rank() == 0; }

  SMALTI_INLINE void begin() const {
    if (split_.parts == 1) return;
    if (rank() <= posts_box) box(rank()).open();
    arch::meet_peers();
  }

  /// No block may end while a message of its own is on the way.
  SMALTI_INLINE void end() const {
    if (split_.parts > 1) arch::meet_peers();
  }

  /// The first and last blocks of the board go to the ends of the neighbours' boards too.
  SMALTI_INLINE void tell_neighbours(T* address, T value, int block, int pitch) const {
    if (split_.parts == 1) return;
    if (block == 0 && has_before()) box(posts_box).send(value, address + split_.length * pitch, part_ - 1);
    if (block == count - 1 && has_after()) box(posts_box).send(value, address - count * pitch, part_ + 1);
  }

  SMALTI_INLINE void await_posts(int pitch) {
    arch::block_barrier();
    if (split_.parts > 1) receive(posts_box, posts_++, (int{has_before()} + int{has_after()}) * pitch * sizeof(T));
  }

  /// Each warp leaves its result in every part.
  template <class Value, class Combine>
  SMALTI_INLINE Value combined(Value value, Combine combine) {
    const int warps = split_.parts * split_.warps();
    const int lane = rank() % arch::warp_size;
    const int set = totals_ & 1;
    Value* const results = reinterpret_cast<Value*>(exchange_ + split_.mailbox_elements + set * 2 * warps);
    Value* const mine = results + part_ * split_.warps() + rank() / arch::warp_size;
    value = reduce(warp{}, value, combine);
    if (split_.parts == 1) {
      if (lane == 0) observed(mine, access::write) = value;
      arch::block_barrier();
    } else {
      value = broadcast(warp{}, value, 0);  // Every part must get the same bits, to take the same decisions.
      arch::block_barrier();                // A message orders nothing but itself, and the board is written again.
      if (lane < split_.parts) box(set).send(value, mine, lane);
      receive(set, totals_ >> 1, warps * sizeof(Value));
    }
    ++totals_;
    value = {};
    SMALTI_DETAIL_NO_UNROLL
    for (int w = lane; w < warps; w += arch::warp_size) value = combine(value, observed(results + w, access::read));
    return reduce(warp{}, value, combine);
  }

 private:
  static constexpr int posts_box = 2;  // After those of the two sets

  SMALTI_INLINE bool has_before() const { return part_ > 0; }
  SMALTI_INLINE bool has_after() const { return part_ + 1 < split_.parts; }
  SMALTI_INLINE arch::mailbox& box(int number) const { return reinterpret_cast<arch::mailbox*>(exchange_)[number]; }

  SMALTI_INLINE void receive(int number, unsigned round, int bytes) const {
    if (rank() == 0) box(number).expect(bytes);
    box(number).wait(static_cast<int>(round));
  }

  horizon_split split_;
  int part_;
  T* exchange_;
  unsigned posts_ = 0, totals_ = 0;
};

}  // namespace smalti::detail
