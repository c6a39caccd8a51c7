#include <smalti/arch/tma.hpp>

#include <cmath>

#include "arch/hopper.hpp"

#ifndef __CUDACC__
SMALTI_HOPPER_STAND_IN(ArchTma)
#else

#include <smalti/host/tensor_map.hpp>

namespace {

SMALTI_HOPPER_SUITE(ArchTma);

// The tensor is two items of 21 lines of 40 words, in lines of 44. A box of 16 lines of 32 words overhangs two edges.
constexpr int length = 40, lines = 21, leading = 44, tensor_words = 2 * lines * leading;
constexpr int box_length = 32, box_lines = 16, box_words = box_length * box_lines;
constexpr int first_word = 16, first_line = 10;

/// Where word `at` of the box lies in the tensor, or -1.
int place_in_tensor(int at) {
  const int word = first_word + at % box_length;
  const int line = first_line + at / box_length;
  return word < length && line < lines ? (lines + line) * leading + word : -1;
}

arch::tensor_map map_of(const void* data, int lines_in_box, bool rounds = false) {
  arch::tensor_map map{};
  const sm::detail::tensor_layout layout{data, 4, length, lines, 2, 4 * leading, 4 * leading * lines, rounds};
  EXPECT_TRUE(support::succeeded(sm::detail::encode(map, layout, lines_in_box)));
  return map;
}

/// Each block copies out the box that it was given. In a pair, each fetches half for both.
__global__ void load([[maybe_unused]] const __grid_constant__ arch::tensor_map map, [[maybe_unused]] unsigned* out) {
  if constexpr (arch::has_hopper) {
    __shared__ __align__(1024) unsigned box[box_words];
    __shared__ unsigned long long barriers[2];
    const arch::mbarrier landed{arch::to_shared_address(barriers)}, neighbour_is_done{landed.address + 8};
    const int rank = blockIdx.x;
    if (arch::is_elected()) {
      landed.initialize(1);
      neighbour_is_done.initialize(1);
      arch::publish_mbarriers();
    }
    __syncthreads();
    arch::cluster_barrier();
    if (arch::is_elected()) {
      arch::prefetch(map);
      landed.arrive_expecting(sizeof(box));
      const arch::shared_address to = arch::to_shared_address(box + rank * box_words / 2);
      const arch::box_corner from{first_word, first_line + rank * box_lines / 2, 1};
      arch::prefetch_box(map, from);
      gridDim.x == 1 ? arch::load_box(to, map, from, landed) : arch::multicast_box(to, map, from, landed, 0b11);
    }
    landed.wait(0);
    for (int line = 0; line < box_lines; ++line) {
      out[rank * box_words + line * box_length + threadIdx.x] = box[arch::swizzled(line, 4 * threadIdx.x) / 4];
    }
    if (arch::is_elected()) neighbour_is_done.arrive_in((rank + 1) % gridDim.x);
    neighbour_is_done.wait(0);
  }
}

std::vector<unsigned> loaded(const support::executor& where, const arch::tensor_map& map, unsigned blocks) {
  const support::buffer<unsigned> out(where, blocks * box_words);
  support::run_cluster(blocks, 32, load, map, out.data());
  return out.read();
}

TEST_P(ArchTma, LoadsAndMulticastsWithZerosPastTheEdges) {
  const support::buffer<unsigned> tensor(where(),
                                         per_thread::expected<unsigned>(tensor_words, [](int at) { return at + 1; }));
  const auto oracle = [](int at) { return place_in_tensor(at % box_words) + 1; };
  for (const int blocks : {1, 2}) {
    EXPECT_EQ(loaded(where(), map_of(tensor.data(), box_lines / blocks), blocks),
              per_thread::expected<unsigned>(blocks * box_words, oracle));
  }
}

TEST_P(ArchTma, RoundsToTf32OnRequest) {
  const float just_below_two = std::nextafter(2.0F, 0.0F);  // Truncating would keep it below.
  const support::buffer<float> tensor(where(), std::vector<float>(tensor_words, just_below_two));
  EXPECT_EQ(loaded(where(), map_of(tensor.data(), box_lines, true), 1)[0], 0x40000000U);
  EXPECT_EQ(loaded(where(), map_of(tensor.data(), box_lines), 1)[0], 0x3fffffffU);
}

/// Writes its own number into each word of the box, as matrices of 8 lines of 4 words, and stores the box.
__global__ void store([[maybe_unused]] const __grid_constant__ arch::tensor_map map) {
  if constexpr (arch::has_hopper) {
    __shared__ __align__(1024) unsigned box[box_words];
    const int lane = threadIdx.x;
    for (int first = 0; first < box_length; first += 8) {
      unsigned words[4];
      for (int m = 0; m < 4; ++m) words[m] = (m % 2 * 8 + lane / 4) * box_length + first + m / 2 * 4 + lane % 4;
      arch::store_matrices(arch::to_shared_address(box) + arch::swizzled(lane % 16, 4 * first + lane / 16 * 16), words);
    }
    arch::publish_box();
    __syncthreads();
    if (arch::is_elected()) {
      arch::store_box(map, {first_word, first_line, 1}, arch::to_shared_address(box));
      arch::wait_for_stored_boxes<0>();
    }
  }
}

TEST_P(ArchTma, StoresOnlyWhatLiesInsideTheTensor) {
  std::vector<int> expected(tensor_words, -1);
  const support::buffer<int> tensor(where(), expected);
  for (int at = 0; at < box_words; ++at) {
    if (place_in_tensor(at) >= 0) expected[place_in_tensor(at)] = at;
  }
  support::run_cluster(1, 32, store, map_of(tensor.data(), box_lines));
  EXPECT_EQ(tensor.read(), expected);
}

TEST_P(ArchTma, ABadTensorIsAStatus) {
  const support::buffer<int> tensor(where(), tensor_words);
  arch::tensor_map map{};
  const sm::status status =
      sm::detail::encode(map, {tensor.data() + 1, 4, length, lines, 1, 4 * leading, 0}, box_lines);
  EXPECT_TRUE(support::refused(status, sm::status_code::cuda_error, "tensor map"));
}

}  // namespace

#endif
