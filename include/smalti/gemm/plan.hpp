// What the planner chose for a product, and why.
#pragma once

#include <array>
#include <string>

#include <smalti/core/status.hpp>
#include <smalti/gemm/cost.hpp>

namespace smalti {
namespace detail::matmul {

/// Why a tiling cannot run, or cannot read a factor where it lies.
enum class obstacle {
  none,
  not_built,
  old_gpu,
  shared_memory,
  group,
  too_many_pieces,
  workspace,
  no_unit_stride,
  mn_major,
  scattered,
  misaligned,
  ragged,
  recoded,
};

inline std::string describe(obstacle what, const gemm_tiling& tiling) {
  switch (what) {
    case obstacle::none:
      break;
    case obstacle::not_built:
      return "the program holds no code of it for this GPU (it needs sm_" + std::to_string(tiling.least_sm) + "a)";
    case obstacle::old_gpu:
      return "it needs sm_" + std::to_string(tiling.least_sm);
    case obstacle::shared_memory:
      return "it needs " + std::to_string(tiling.shared_bytes) + " bytes of shared memory, and the GPU has less";
    case obstacle::group:
      return "it takes no groups";
    case obstacle::too_many_pieces:
      return "the product has over 2147483647 pieces";
    case obstacle::workspace:
      return "the workspace is too small for it";
    case obstacle::no_unit_stride:
      return "it has no unit stride";
    case obstacle::mn_major:
      return "the tiling needs the unit stride along k";
    case obstacle::scattered:
      return "the tiling reads neither arrays of pointers nor such strides";
    case obstacle::misaligned:
      return "the tiling needs its address, leading dimension and batch stride to be multiples of " +
             std::to_string(tiling.alignment) + " bytes";
    case obstacle::ragged:
      return "the tiling needs its lines to be multiples of " + std::to_string(tiling.length_multiple) + " bytes long";
    case obstacle::recoded:
      return "the tiling reads its elements in a wider form";
  }
  return "";
}

/// The best that one tiling can do.
struct candidate {
  method way;
  obstacle hindrance = obstacle::none;
  obstacle left = obstacle::none, right = obstacle::none;  // Why each is repacked
  double ns = 0;
  double workspace_bytes = 0;
};

inline constexpr int most_tilings = 16;

}  // namespace detail::matmul

/// Tilings that last as long as the program does.
struct gemm_tilings {
  const gemm_tiling* first = nullptr;
  int count = 0;

  const gemm_tiling* begin() const { return first; }
  const gemm_tiling* end() const { return first + count; }
  std::size_t size() const { return count; }
};

/// What a call of gemm would do.
struct gemm_plan {
  smalti::status status;  // What the call would return. If it is a failure, only `tilings` means anything.
  gemm_tiling tiling;     // Its name is "none" if nothing is multiplied, and "batched" for the kernels of small items.
  int splits = 1;
  smalti::reduction reduction = smalti::reduction::automatic;  // Serial or parallel, if k is split
  bool repacks_a = false, repacks_b = false;
  std::size_t workspace_bytes = 0;
  int blocks = 0;
  double estimated_ns = 0;
  gemm_tilings tilings;  // All that exist for these types

  // The planner's notes: one for each of `tilings`, and which of them won, if any.
  std::array<detail::matmul::candidate, detail::matmul::most_tilings> candidates;
  int chosen = -1;
  bool is_transposed = false;

  /// The path, and why each other one lost, as lines of text.
  std::string explain() const {
    if (!status.ok()) return std::string(status.message()) + "\n";
    if (chosen < 0) {
      return std::string(tiling.name) == "none" ? "Nothing is multiplied, since an extent or alpha is 0.\n"
                                                : "The items are small, so the batched kernels take them.\n";
    }
    std::string text = tiling.name + (" runs in " + std::to_string(blocks)) + " blocks, " + cost_of(chosen) + ".\n";
    if (is_transposed) text += "C is row-major, so the tiles are those of its transpose.\n";
    if (splits > 1) {
      text += "k is split in " + std::to_string(splits) + ", and " +
              (reduction == smalti::reduction::serial ? "the last block of a tile" : "a second kernel") +
              " adds the pieces.\n";
    }
    const detail::matmul::candidate& best = candidates.at(chosen);
    if (repacks_a) text += "A is repacked, since " + describe(is_transposed ? best.right : best.left, tiling) + ".\n";
    if (repacks_b) text += "B is repacked, since " + describe(is_transposed ? best.left : best.right, tiling) + ".\n";
    if (workspace_bytes > 0) text += "It needs " + std::to_string(workspace_bytes) + " bytes of workspace.\n";
    return text + others();
  }

 private:
  std::string cost_of(int number) const {
    return "for an estimated " + std::to_string(std::llround(candidates.at(number).ns)) + " ns";
  }

  std::string others() const {
    std::string text;
    for (int number = 0; number < tilings.count; ++number) {
      const detail::matmul::candidate& other = candidates.at(number);
      if (number == chosen) continue;
      if (other.way.tiling == nullptr) return "The caller pinned the tiling.\n";
      text += other.way.tiling->name;
      text += other.hindrance == detail::matmul::obstacle::none
                  ? " would run " + cost_of(number)
                  : " cannot run, since " + describe(other.hindrance, *other.way.tiling);
      text += ".\n";
    }
    return text;
  }
};

}  // namespace smalti
