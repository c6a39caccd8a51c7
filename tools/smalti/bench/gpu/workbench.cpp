#include "bench/gpu/workbench.hpp"

#include <algorithm>
#include <future>

namespace bench {
namespace {

std::size_t batch_bytes(const job& work, slot which) { return work.item_bytes(which) * work.count; }

}  // namespace

void workbench::reserve(const job& work) {
  for (const slot which : slots) {
    operands_[which].reserve(batch_bytes(work, which));
    if (work.operands()[which].read) originals_[which].reserve(batch_bytes(work, which));
  }
  info_.reserve(sizeof(int) * work.count);
}

void workbench::fill(const job& work, const std::vector<problem>& pool) {
  reserve(work);
  for (const slot which : slots) {
    if (!work.operands()[which].read) continue;
    std::vector<std::byte> distinct;
    for (std::size_t i = 0; i < std::min<std::size_t>(pool.size(), work.count); ++i) {
      const std::vector<std::byte> item = encode(work, which, pool[i][which]);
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

device_batch workbench::batch(const job& work) const {
  device_batch result{work.operands(), {}, info_.get<int>(), work.count, nullptr};
  for (const slot which : slots) result.data[which] = operands_[which].get();
  return result;
}

/// Even inputs that no call changes are copied, so both sides find the cache in the same state at every launch. The
/// largest comes last, and at a full batch it pushes the smaller ones out of the cache.
void workbench::restore(const job& work) {
  per_slot<slot> order = {e, d, c, b, a};
  std::stable_sort(order.begin(), order.end(), [&](slot x, slot y) { return work.item_bytes(x) < work.item_bytes(y); });
  for (const slot which : order) restore(work, which);
}

void workbench::restore(const job& work, slot which) {
  if (!work.operands()[which].read) return;
  copy_on_device(operands_[which].get(), originals_[which].get(), batch_bytes(work, which));
}

problem workbench::download(const job& work, int item) const {
  problem result;
  for (const slot which : slots) {
    const std::size_t bytes = work.item_bytes(which);
    result[which] = decode(work, which, operands_[which].download<std::byte>(bytes, bytes * item));
  }
  return result;
}

void workbench::verify(const job& work, const std::vector<problem>& pool, const contender& who,
                       const prepared_call& call) {
  const per_slot<operand> operands = work.operands();
  for (const slot which : slots) {
    if (!operands[which].read) operands_[which].poison(batch_bytes(work, which));
  }
  // A peer may write the info only of an item that fails.
  if (work.op->is(has_info)) check(cudaMemsetAsync(info_.get(), who.is_peer ? 0 : 0xFF, sizeof(int) * work.count));
  restore(work);
  call.launch();
  if (call.rearrange) call.rearrange();
  for (const slot which : slots) {
    if (call.spoils_inputs && !operands[which].written) restore(work, which);
  }
  if (work.op->is(has_info)) check_info(who.name, info_.download<int>(work.count));

  // Only the checks of large matrices are worth a thread.
  const std::launch policy = operands[a].elements() >= 1024 ? std::launch::async : std::launch::deferred;
  std::vector<std::future<void>> checks;
  for (const int item : sampled_items(work)) {
    checks.push_back(std::async(policy, [&, item, result = download(work, item)] {
      check_item(work, who.name, item, pool[item % pool.size()], result,
                 who.is_peer ? peer_residual_limit : residual_limit);
    }));
  }
  for (std::future<void>& each : checks) each.get();
}

}  // namespace bench
