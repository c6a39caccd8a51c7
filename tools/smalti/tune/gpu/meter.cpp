// Loads a contender, checks it on the benchmark's problems, and times it.
#include <dlfcn.h>

#include <optional>

#include "bench/gpu/workbench.hpp"
#include "tune/entry.hpp"
#include "tune/instrument.hpp"
#include "tune/process.hpp"

namespace tune {
namespace {

constexpr int largest_block = 1024;

/// Plans are told apart by 2%, and a launch of few problems jitters by more.
int repeats_of(const contender& who, trial on) { return who.plays != role::body && on.count == few_batch ? 31 : 7; }

/// A library stays loaded, as its CUDA runtime has hooks in the process.
const entry& load(const order& given) {
  void* const library = dlopen(given.library.data(), RTLD_NOW | RTLD_LOCAL);
  const void* const found = library == nullptr ? nullptr : dlsym(library, symbol_of(given.what.number).c_str());
  if (found == nullptr) throw worker_spoiled(dlerror());
  return *static_cast<const entry*>(found);
}

void expect_ok(const smalti::status& status) {
  if (!status.ok()) throw bench::job_failure(status.message());
}

class meter {
 public:
  reading measure(const order& given) {
    const entry& kernel = load(given);
    const contender& who = given.what.who;
    prepare(given.what.where);
    reading result{};
    if (who.plays == role::body && who.lanes != 0) {
      bench_.restore(where_->job(1));
      const smalti::status largest = kernel.launch(bench_.batch(where_->job(1)), largest_block);
      if (largest.code() == smalti::status_code::not_supported) return result;
      verify(kernel, {1, largest_block});
    }
    for (const trial& each : trials_of(*where_, who, kernel.threads)) {
      // A body's blocks are all alike, and a host call has one kernel for all large batches.
      if (who.plays != role::body) verify(kernel, {std::min(each.count, 20011), each.threads});
      if (who.plays == role::body && each.count == 1) verify(kernel, {3, each.threads});
      result.timings.at(result.count++) = calmest([&] { return time(kernel, each, repeats_of(who, each)); });
    }
    return result;
  }

 private:
  void prepare(const cell& where) {
    if (where_ == where) return;
    where_.reset();
    pool_ = bench::random_pool(where.job(1));
    bench_.fill(where.job(where.full_batch()), pool_);
    where_ = where;
  }

  void verify(const entry& kernel, trial on) {
    const bench::job work = where_->job(on.count);
    const auto launch = [&] { expect_ok(kernel.launch(bench_.batch(work), on.threads)); };
    bench_.verify(work, pool_, {"it", nullptr, /*is_peer=*/false}, {launch});
  }

  /// Events jitter by half a microsecond, which is much of a short launch. So a repeat has several, each on problems of
  /// its own.
  timing time(const entry& kernel, trial on, int repeats) {
    const int launches = std::min(on.count < deciding_batch ? 16 : 4, where_->full_batch() / on.count);
    const bench::job all = where_->job(launches * on.count);
    std::vector<bench::device_batch> parts(launches, bench_.batch(where_->job(on.count)));
    for (int i = 1; i < launches; ++i) {
      for (const bench::slot which : bench::slots) {
        parts[i].data[which] = parts[i - 1].get<std::byte>(which) + all.item_bytes(which) * on.count;
      }
    }
    const auto launch_all = [&] {
      for (const bench::device_batch& part : parts) expect_ok(kernel.launch(part, on.threads));
    };
    timing result = timing_from(on, bench::sorted_ns(
                                        repeats, [&] { bench_.restore(all); }, launch_all));
    result.ns /= all.count;
    return result;
  }

  std::optional<cell> where_;
  std::vector<bench::problem> pool_;
  bench::workbench bench_;
};

gpu_facts identify() {
  gpu_facts facts{};
  bench::gpu_name().copy(facts.name.data(), facts.name.size() - 1);
  facts.sm = bench::gpu_sm();
  return facts;
}

reading measure(const order& given) {
  static meter own;
  try {
    return own.measure(given);
  } catch (const std::runtime_error& error) {
    if (bench::recover()) throw;
    throw worker_spoiled(error.what());
  }
}

}  // namespace

instrument cuda_instrument() { return {identify, measure}; }

}  // namespace tune
