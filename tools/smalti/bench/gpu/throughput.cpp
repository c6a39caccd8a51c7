#include "bench/gpu/throughput.hpp"

#include <algorithm>

namespace bench {
namespace {

std::size_t batch_bytes(const job& work, slot which) { return work.item_bytes(which) * work.count; }

/// Short launches vary more, and cost less to repeat.
int repeats_for(const job& work) { return work.floor_bytes() * work.count < (std::size_t{64} << 20) ? 21 : 5; }

}  // namespace

throughput_meter::throughput_meter(const std::vector<job>& jobs) {
  for (const job& work : jobs) reserve(work);
}

void throughput_meter::reserve(const job& work) {
  for (const slot which : slots) {
    operands_[which].reserve(batch_bytes(work, which));
    if (work.operands()[which].read) originals_[which].reserve(batch_bytes(work, which));
  }
  info_.reserve(sizeof(int) * work.count);
}

void throughput_meter::fill(const job& work, const std::vector<problem>& pool) {
  for (const slot which : slots) {
    if (!work.operands()[which].read) continue;
    std::vector<std::byte> distinct;
    for (std::size_t i = 0; i < std::min<std::size_t>(pool.size(), work.count); ++i) {
      const std::vector<std::byte> item = encode(pool[i][which], work.type, which);
      distinct.insert(distinct.end(), item.begin(), item.end());
    }
    originals_[which].upload(distinct);
    std::byte* const start = originals_[which].get();
    const std::size_t total = batch_bytes(work, which);
    for (std::size_t done = distinct.size(); done < total; done *= 2) {
      copy_on_device(start + done, start, std::min(done, total - done));
    }
  }
}

/// Even inputs that no call changes are copied, so both sides find the cache in the same state at every launch. A comes
/// last, and at a full batch it pushes the smaller operands out of the cache.
void throughput_meter::restore(const job& work) {
  for (const slot which : {pivots, c, b, a}) {
    if (!work.operands()[which].read) continue;
    copy_on_device(operands_[which].get(), originals_[which].get(), batch_bytes(work, which));
  }
}

void throughput_meter::verify(const job& work, const std::vector<problem>& pool, std::string_view who,
                              const std::function<void()>& launch) {
  for (const slot which : slots) operands_[which].poison(batch_bytes(work, which));
  info_.poison(sizeof(int) * work.count);
  restore(work);
  launch();
  if (work.op->has_info) check_info(who, info_.download<int>(work.count));
  problem result = blank_problem(work);
  for (const int item : sampled_items(work)) {
    for (const slot which : slots) {
      const std::size_t bytes = work.item_bytes(which);
      decode(operands_[which].download<std::byte>(bytes, bytes * item), work.type, which, result[which]);
    }
    check_item(work, who, item, pool[item % pool.size()], result);
  }
}

measurement throughput_meter::measure(const job& work, const std::vector<problem>& pool, batched_call ours) {
  reserve(work);
  fill(work, pool);
  device_batch batch{work.operands(), {}, info_.get<int>(), work.count, nullptr};
  for (const slot which : slots) batch.data[which] = operands_[which].get();

  const auto launch_ours = [&] {
    if (const smalti::status status = ours(batch); !status.ok()) throw job_failure(status.message());
  };
  const peer_call peer = peers_.prepare(work, batch);
  verify(work, pool, "Smalti", launch_ours);
  verify(work, pool, peer.name, peer.launch);

  const auto restore_inputs = [&] { restore(work); };
  const double ours_ns = median_ns(repeats_for(work), restore_inputs, launch_ours);
  const double peer_ns = median_ns(repeats_for(work), restore_inputs, peer.launch);
  return {ours_ns / work.count, static_cast<double>(work.floor_bytes()) / copy_rate_, peer.name, peer_ns / work.count};
}

}  // namespace bench
