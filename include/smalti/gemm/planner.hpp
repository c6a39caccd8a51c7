// Chooses how to do a product: lists the methods, drops those that cannot run, and takes the cheapest.
#pragma once

#include <climits>
#include <cstring>

#include <smalti/gemm/plan.hpp>

namespace smalti::detail::matmul {

class planner {
 public:
  /// Bit t of `built` tells whether the program holds the code of tiling t.
  planner(const product_description& product, const gpu_description& gpu, const wishes& wanted, gemm_tilings tilings,
          unsigned built = ~0U)
      : product_(product), gpu_(gpu), wanted_(wanted), tilings_(tilings), built_(built) {}

  gemm_plan plan() const {
    gemm_plan result;
    result.tilings = tilings_;
    result.tiling.name = "none";
    planner_notes& notes = result.notes_;
    notes.is_transposed = product_.is_transposed;
    result.status = check_wishes();
    if (!result.status.ok() || product_.is_empty()) return result;
    if (product_.size.k == 0) {
      const double bytes = workspace_parts(product_, {}, product_.items).total();
      if (!fits(bytes)) result.status = short_workspace(bytes);
      result.workspace_bytes = static_cast<std::size_t>(bytes);
      return result;
    }
    for (int t = 0; t < tilings_.count; ++t) {
      if (is_pinned() && t != pinned()) continue;
      const candidate& next = notes.candidates.at(t) = best_of(t);
      if (next.hindrance == obstacle::none && (notes.chosen < 0 || next.ns < notes.best().ns)) notes.chosen = t;
    }
    if (is_pinned()) result.status = check_pinned(notes.candidates.at(pinned()));
    if (result.status.ok() && notes.chosen < 0) result.status = why_none(notes);
    if (result.status.ok()) adopt(result, notes.best());
    return result;
  }

  static const planner_notes& notes_of(const gemm_plan& made) { return made.notes_; }

 private:
  static constexpr double most_bytes = 0x1p53;  // Past this a double would round them.

  static status refusal(status_code code, const std::string& complaint) { return {code, "gemm: " + complaint + "."}; }

  bool is_pinned() const { return wanted_.tiling.name != nullptr; }

  int pinned() const {
    for (int t = 0; t < tilings_.count; ++t) {
      if (std::strcmp(tilings_.first[t].name, wanted_.tiling.name) == 0) return t;
    }
    return -1;
  }

  status check_wishes() const {
    if (wanted_.split.splits < 0) {
      return refusal(status_code::invalid_problem, "sm::split_k has a negative number of splits");
    }
    if (wanted_.workspace && wanted_.workspace->data == nullptr && wanted_.workspace->bytes > 0) {
      return refusal(status_code::null_workspace, "the workspace has a size, but is a null pointer");
    }
    if (!is_pinned() || pinned() >= 0) return {};
    std::string names;
    for (const gemm_tiling& tiling : tilings_) names += (names.empty() ? "" : ", ") + std::string(tiling.name);
    return refusal(status_code::not_supported, "these types have no tiling of that name. They have " + names);
  }

  obstacle obstacle_to_running(int number) const {
    const gemm_tiling& tiling = tilings_.first[number];
    if (gpu_.sm < tiling.least_sm) return obstacle::old_gpu;
    if ((built_ >> number & 1) == 0) return obstacle::not_built;
    if (tiling.shared_bytes > gpu_.shared_per_block) return obstacle::shared_memory;
    if (!product_.group.empty() && !tiling.reads_scattered) return obstacle::group;
    const index_t rows = round_up<index_t>(product_.size.m, tiling.rows * tiling.cluster_rows);
    const index_t cols = round_up<index_t>(product_.size.n, tiling.cols * tiling.cluster_cols);
    return max(rows, cols) - 1 > INT_MAX ? obstacle::too_long : obstacle::none;
  }

  obstacle obstacle_to_reading(const gemm_tiling& tiling, const factor_description& from) const {
    if (tiling.expansion > 1) return obstacle::recoded;
    if (!from.has_unit_stride) return obstacle::no_unit_stride;
    if (!from.is_k_major && (!tiling.reads_mn_major || product_.bits < 8)) return obstacle::mn_major;
    if (from.is_scattered && !tiling.reads_scattered) return obstacle::scattered;
    if (from.alignment < tiling.alignment) return obstacle::misaligned;
    const auto ends_in_mid_byte = [&](extents size) { return index_t{size.k} * product_.bits % 8 != 0; };
    return product_.most_of(ends_in_mid_byte) > 0 ? obstacle::ragged : obstacle::none;
  }

  bool fits(double bytes) const {
    return bytes <= (wanted_.workspace ? min(static_cast<double>(wanted_.workspace->bytes), most_bytes) : most_bytes);
  }

  candidate best_of(int number) const {
    const gemm_tiling& tiling = tilings_.first[number];
    candidate best{{&tiling}, obstacle_to_running(number)};
    if (best.hindrance != obstacle::none) return best;
    best.left = obstacle_to_reading(tiling, product_.left);
    best.right = obstacle_to_reading(tiling, product_.right);
    best.way.repacks_left = best.left != obstacle::none;
    best.way.repacks_right = best.right != obstacle::none;

    best = assessed(best, max(wanted_.split.splits, 1));
    if (wanted_.split.splits > 0) return best;
    // Splitting pays only while multiprocessors would idle. These counts fill a quarter of them, half, and so on.
    const double tiles = tiles_of(tiling, product_, product_.planned_items);
    for (const double waves : {0.25, 0.5, 1.0, 2.0, 3.0}) {
      const int splits = static_cast<int>(waves * resident_clusters(tiling, gpu_) / tiles);
      if (splits < 2) continue;
      const candidate other = assessed(best, splits);
      if (other.hindrance == obstacle::none && other.ns < best.ns) best = other;
    }
    return best;
  }

  candidate assessed(candidate it, int splits) const {
    const gemm_tiling& tiling = *it.way.tiling;
    it.way.splits = tile_schedule::usable_splits(product_.size.k, tiling.depth, splits);
    it.way.is_serial = wanted_.split.reduction == reduction::serial && it.way.splits > 1;
    it.workspace_bytes = workspace_parts(product_, it.way, product_.items).total();
    it.ns = estimated_ns(product_, gpu_, it.way);
    const double pieces = tiles_of(tiling, product_, product_.items) * it.way.splits * cluster_size(tiling);
    it.hindrance = pieces > INT_MAX            ? obstacle::too_many_pieces
                   : !fits(it.workspace_bytes) ? obstacle::workspace
                                               : obstacle::none;
    return it;
  }

  /// Whoever pins a tiling wants to know if it needs a copy that a better layout would spare.
  status check_pinned(const candidate& it) const {
    if (wanted_.tiling.may_repack || it.left == obstacle::recoded) return {};
    const bool blames_left = it.left != obstacle::none;
    const obstacle what = blames_left ? it.left : it.right;
    if (what == obstacle::none) return {};
    const status_code code = what == obstacle::misaligned || what == obstacle::ragged ? status_code::misaligned_operand
                             : what == obstacle::scattered                            ? status_code::not_supported
                                                                                      : status_code::invalid_layout;
    return refusal(code, it.way.tiling->name + std::string(" cannot read ") +
                             (blames_left != product_.is_transposed ? "A" : "B") + ", since " +
                             describe(what, *it.way.tiling) + ". Pin it with may_repack, or let the planner choose");
  }

  status short_workspace(double needed) const {
    if (!wanted_.workspace)
      return refusal(status_code::not_supported, "the product needs over 2^53 bytes of workspace");
    return refusal(wanted_.workspace->data == nullptr ? status_code::null_workspace : status_code::short_workspace,
                   "the workspace has " + std::to_string(wanted_.workspace->bytes) + " bytes, but at least " +
                       std::to_string(std::llround(min(needed, most_bytes))) + " are needed");
  }

  status why_none(const planner_notes& notes) const {
    double least_bytes = HUGE_VAL;
    std::string reasons;
    for (const candidate& it : notes.candidates) {
      if (it.way.tiling == nullptr) continue;
      if (it.hindrance == obstacle::workspace) least_bytes = min(least_bytes, it.workspace_bytes);
      reasons += (reasons.empty() ? "" : "; ") + it.prospect();
    }
    return least_bytes < HUGE_VAL ? short_workspace(least_bytes) : refusal(status_code::not_supported, reasons);
  }

  void adopt(gemm_plan& result, const candidate& best) const {
    const gemm_tiling& tiling = result.tiling = *best.way.tiling;
    result.splits = best.way.splits;
    if (result.splits > 1) result.reduction = best.way.is_serial ? reduction::serial : reduction::parallel;
    result.repacks_a = product_.is_transposed ? best.way.repacks_right : best.way.repacks_left;
    result.repacks_b = product_.is_transposed ? best.way.repacks_left : best.way.repacks_right;
    result.workspace_bytes = static_cast<std::size_t>(best.workspace_bytes);
    result.estimated_ns = best.ns;
    const int pieces = static_cast<int>(tiles_of(tiling, product_, product_.items)) * result.splits;
    result.blocks =
        (tiling.is_persistent ? min(pieces, resident_clusters(tiling, gpu_)) : pieces) * cluster_size(tiling);
  }

  const product_description& product_;
  const gpu_description& gpu_;
  const wishes& wanted_;
  gemm_tilings tilings_;
  unsigned built_;
};

}  // namespace smalti::detail::matmul
