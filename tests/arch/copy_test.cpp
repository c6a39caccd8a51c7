#include <smalti/arch/copy.hpp>

#include "arch/per_thread.hpp"

namespace {

SMALTI_EXECUTOR_SUITE(ArchCopy);

constexpr int threads = 40;

template <class T>
std::vector<T> counting(int count) {
  return per_thread::expected<T>(count, [](int i) { return static_cast<T>(i + 1); });
}

/// Reverses the order of the packets, on their way through shared memory.
template <class T, int Count, bool Async, bool ThroughL1>
struct reverse_packets {
  const T* in;
  T* out;

  SMALTI_HOST_DEVICE void operator()() const {
    const int rank = arch::thread_rank();
    T* const shared = sm::shared_memory<T>();
    if constexpr (Async) {
      arch::copy_async<Count, ThroughL1>(shared + rank * Count, in + rank * Count);
      arch::commit_copies();
      arch::wait_for_copies();
    } else {
      arch::store_packet(shared + rank * Count, arch::load_packet<Count>(in + rank * Count));
    }
    arch::block_barrier();
    arch::store_packet(out + rank * Count, arch::load_packet<Count>(shared + (threads - 1 - rank) * Count));
  }
};

template <class T, int Count, bool Async, bool ThroughL1>
void check_size(const support::executor& where) {
  const support::buffer<T> in(where, counting<T>(threads * Count));
  const support::buffer<T> out(where, threads * Count);
  ASSERT_TRUE(support::succeeded(support::run(where, {1, threads, sizeof(T) * threads * Count},
                                              reverse_packets<T, Count, Async, ThroughL1>{in.data(), out.data()})));
  const auto oracle = [](int i) { return (threads - 1 - i / Count) * Count + i % Count + 1; };
  EXPECT_EQ(out.read(), per_thread::expected<T>(threads * Count, oracle)) << Count << " of " << sizeof(T) << " bytes";
}

template <bool Async, bool ThroughL1 = false>
void check_every_size(const support::executor& where) {
  check_size<float, 1, Async, ThroughL1>(where);
  check_size<float, 2, Async, ThroughL1>(where);
  check_size<float, 4, Async, ThroughL1>(where);
  check_size<double, 1, Async, ThroughL1>(where);
  check_size<double, 2, Async, ThroughL1>(where);
}

TEST_P(ArchCopy, PacketsOfEverySize) { check_every_size<false>(where()); }

TEST_P(ArchCopy, AsynchronousCopiesOfEverySize) { check_every_size<true>(where()); }

TEST_P(ArchCopy, AsynchronousCopiesThroughL1) { check_every_size<true, true>(where()); }

/// A pipeline with Ahead groups in flight, each of two copies, in a ring that is just large enough.
template <int Ahead>
struct pipeline {
  static constexpr int stages = 9;
  static constexpr int slots = Ahead + 1;
  static constexpr int width = 2 * threads;
  const int* in;
  int* out;

  SMALTI_HOST_DEVICE void start(int stage) const {
    for (int i = arch::thread_rank(); i < width && stage < stages; i += threads) {
      arch::copy_async<1>(sm::shared_memory<int>() + stage % slots * width + i, in + stage * width + i);
    }
    arch::commit_copies();  // The last groups are empty, and still count.
  }

  SMALTI_HOST_DEVICE void operator()() const {
    const auto ring = sm::matrix<width, slots>(sm::shared_memory<int>());
    for (int stage = 0; stage < Ahead; ++stage) start(stage);
    for (int stage = 0; stage < stages; ++stage) {
      start(stage + Ahead);
      arch::wait_for_copies<Ahead>();
      arch::block_barrier();
      for (int i = width - 1 - arch::thread_rank(); i >= 0; i -= threads)
        out[stage * width + i] = ring(i, stage % slots);
      arch::block_barrier();
    }
  }
};

template <int Ahead>
void check_pipeline(const support::executor& where) {
  using kernel = pipeline<Ahead>;
  const support::buffer<int> in(where, counting<int>(kernel::stages * kernel::width));
  const support::buffer<int> out(where, in.size());
  const sm::launch_config config{1, threads, sizeof(int) * kernel::slots * kernel::width};
  ASSERT_TRUE(support::succeeded(support::run(where, config, kernel{in.data(), out.data()})));
  EXPECT_EQ(out.read(), in.read()) << Ahead << " ahead";
}

TEST_P(ArchCopy, AWaitCoversAllButTheNewestGroups) {
  check_pipeline<0>(where());
  check_pipeline<1>(where());
  check_pipeline<3>(where());
}

/// Thread t copies t % (Size + 1) bytes over a packet of ones.
template <int Size>
struct copy_fronts {
  const char* in;
  char* out;

  SMALTI_HOST_DEVICE void operator()() const {
    const int rank = arch::thread_rank();
    char* const mine = sm::shared_memory<char>() + rank * Size;
    for (int b = 0; b < Size; ++b) mine[b] = 1;
    arch::copy_front_async<Size>(mine, in + rank * Size, rank % (Size + 1));
    arch::commit_copies();
    arch::wait_for_copies();
    arch::store_packet(out + rank * Size, arch::load_packet<Size>(mine));
  }
};

template <int Size>
void check_fronts(const support::executor& where) {
  const support::buffer<char> in(where, counting<char>(threads * Size));
  const support::buffer<char> out(where, in.size());
  ASSERT_TRUE(
      support::succeeded(support::run(where, {1, threads, in.size()}, copy_fronts<Size>{in.data(), out.data()})));
  const auto oracle = [](int i) { return static_cast<char>(i % Size < i / Size % (Size + 1) ? i + 1 : 0); };
  EXPECT_EQ(out.read(), per_thread::expected<char>(threads * Size, oracle)) << Size << " bytes";
}

TEST_P(ArchCopy, AShortCopyEndsInZeros) {
  check_fronts<4>(where());
  check_fronts<8>(where());
  check_fronts<16>(where());
}

struct test_alignment {
  const char* base;

  SMALTI_HOST_DEVICE int operator()(int number) const {
    return arch::is_aligned<16>(base + number) ? 16 : arch::is_aligned<4>(base + number) ? 4 : 1;
  }
};

TEST_P(ArchCopy, KnowsAnAlignedAddress) {
  const support::buffer<char> bytes(where(), 32);
  EXPECT_EQ(per_thread::results<int>(where(), {1, 32}, test_alignment{bytes.data()}),
            per_thread::expected<int>(32, [](int i) { return i % 16 == 0  ? 16
                                                             : i % 4 == 0 ? 4
                                                                          : 1; }));
}

}  // namespace
