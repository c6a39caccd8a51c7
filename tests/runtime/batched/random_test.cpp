// Seeded random calls on a GPU, over operation, scope, type, shape, layout and batch. A case's number is its seed, and
// --gtest_random_seed adds to it.
#include <cuda_runtime_api.h>
#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include <smalti/runtime/specialization.hpp>

#include "needs_gpu.hpp"
#include "scoped_kernels.hpp"
#include "trial.hpp"

namespace {

using namespace batched;
namespace sm = smalti;

/// One host thread's stream, and the managed memory of its current case.
class arena {
 public:
  arena() {
    EXPECT_EQ(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking), cudaSuccess);
    EXPECT_EQ(cudaMallocManaged(&start_, capacity), cudaSuccess);
  }
  arena(const arena&) = delete;
  arena& operator=(const arena&) = delete;
  ~arena() {
    cudaFree(start_);
    cudaStreamDestroy(stream_);
  }

  cudaStream_t stream() const { return stream_; }
  void clear() { used_ = 0; }

  unsigned char* take(std::size_t bytes) {
    const std::size_t before = std::exchange(used_, used_ + sm::detail::round_up<std::size_t>(bytes, 256));
    if (used_ > capacity) throw std::bad_alloc();
    return static_cast<unsigned char*>(start_) + before;
  }

  /// Moving all pages at once is far quicker than a fault for each.
  void move_to(cudaMemLocationType where) const {
    EXPECT_EQ(cudaMemPrefetchAsync(start_, used_, {where, 0}, 0, stream_), cudaSuccess);
  }

 private:
  static constexpr std::size_t capacity = std::size_t{64} << 20;

  cudaStream_t stream_ = nullptr;
  void* start_ = nullptr;
  std::size_t used_ = 0;
};

/// Small orders are the likeliest, and get the longest batches.
setting draw_setting(std::mt19937& random, unsigned largest) {
  setting drawn{};
  drawn.type = static_cast<rt::scalar_type>(random() % 4);
  const std::vector<operation> all = operations_in(drawn.type);
  drawn.op = all[random() % all.size()];
  drawn.n = static_cast<int>(1 + random() % (1 + random() % largest));
  drawn.layout = random() % 4 != 0 ? style::mixed : random() % 2 == 0 ? style::packed : style::numpy;
  drawn.seed = random() % 1000000;
  drawn.regime = random() % 4 == 0 ? sm::regime::few : sm::regime::full;
  drawn.outer = static_cast<int>(1 + random() % 3);
  drawn.inner = static_cast<int>(1 + random() % (1 + 100 / (drawn.n * drawn.n)));
  return drawn;
}

template <class Scope>
sm::status run_at(rt::call work, int threads, bool holds_all, arena& own) {
  sm::status verdict = normalise(work);
  if (!verdict.ok()) return verdict;
  work = with_lower_triangles(work);
  const rt::room_plan plan(work, holds_all);
  const index_t count = count_of(work);
  const scoped_call given{count, plan, own.take(count * plan.bytes), work};
  const int items_a_block = Scope::is_block ? 1 : threads / Scope::static_size;
  const sm::launch_config config{static_cast<int>((count - 1) / items_a_block + 1), threads};
  own.move_to(cudaMemLocationTypeDevice);
  verdict = {sm::status_code::internal_error, "No family has the operation."};
  rt::with_type(work.type, [&](auto x) {
    launch_scoped<rt::product_family, decltype(x), Scope>({own.stream()}, config, given, verdict);
    launch_scoped<rt::solver_family, decltype(x), Scope>({own.stream()}, config, given, verdict);
    launch_scoped<rt::orthogonal_family, decltype(x), Scope>({own.stream()}, config, given, verdict);
  });
  return verdict;
}

sm::status run_at_a_random_scope(const rt::call& work, std::mt19937& random, arena& own) {
  const bool holds_all = random() % 4 == 0;
  const int threads = static_cast<int>(1 + random() % 256);
  const int whole_warps = sm::detail::round_up(threads, 32);
  switch (random() % 4) {
    case 0:
      return run_at<sm::thread>(work, threads, holds_all, own);
    case 1:
      return run_at<sm::lanes<4>>(work, whole_warps, holds_all, own);
    case 2:
      return run_at<sm::warp>(work, whole_warps, holds_all, own);
    default:
      return run_at<sm::block<>>(work, threads, holds_all, own);
  }
}

sm::status run_in_the_library(const rt::call& work, std::mt19937& /*random*/, arena& own) {
  own.move_to(cudaMemLocationTypeDevice);
  return rt::run_on_gpu(work, own.stream());
}

/// A kernel that fails to compile or load would give way to the general one in silence.
sm::status run_specialised(const rt::call& work, std::mt19937& random, arena& own) {
  std::string text;
  if (sm::status explained = rt::explain_on_gpu(work, text); !explained.ok()) return explained;
  if (text.find("kernel: general") != std::string::npos && text.find("too long to compile") == std::string::npos) {
    return {sm::status_code::internal_error, text};
  }
  return run_in_the_library(work, random, own);
}

class RandomCalls : public needs_gpu {
 protected:
  using runner = sm::status (*)(const rt::call&, std::mt19937&, arena&);

  /// The oracle takes most of the time, so every core takes cases.
  static void check(unsigned cases, unsigned largest, runner run) {
    constexpr int most_failures = 20;
    std::atomic<unsigned> next = 0;
    std::atomic<int> failures = 0;
    std::vector<std::thread> threads(std::thread::hardware_concurrency());
    for (std::thread& each : threads) {
      each = std::thread([&] {
        arena own;
        for (unsigned number = next++; number < cases && failures < most_failures; number = next++) {
          const unsigned seed = number + GTEST_FLAG_GET(random_seed);
          const std::string faults = faults_of(seed, largest, run, own);
          EXPECT_EQ(faults, "") << "It comes first with --gtest_random_seed=" << seed;
          failures += faults.empty() ? 0 : 1;
        }
      });
    }
    for (std::thread& each : threads) each.join();
  }

 private:
  static std::string faults_of(unsigned seed, unsigned largest, runner run, arena& own) {
    std::mt19937 random(seed);
    const setting drawn = draw_setting(random, largest);
    own.clear();
    const trial test(drawn, [&](std::size_t bytes) { return memory(own.take(bytes), [](void* /*kept*/) {}); });
    const sm::status verdict = run(test.call(), random, own);
    own.move_to(cudaMemLocationTypeHost);
    const cudaError_t ended = cudaStreamSynchronize(own.stream());
    const std::string faults = !verdict.ok()          ? verdict.message()
                               : ended != cudaSuccess ? cudaGetErrorString(ended)
                                                      : test.faults();
    return faults.empty() ? "" : drawn.name() + ": " + faults;
  }
};

TEST_F(RandomCalls, AreRightAtEveryScope) { check(100000, 40, run_at_a_random_scope); }

TEST_F(RandomCalls, AreRightInTheGeneralKernels) {
  sm::set_specialization(false);
  check(10000, 70, run_in_the_library);
}

// Nearly every case compiles a kernel of static size, which works in registers.
TEST_F(RandomCalls, AreRightInTheirSpecialisedKernels) {
  sm::set_specialization(true);
  check(500, 70, run_specialised);
}

}  // namespace
