// Carries out the plan of a device-wide gemm: the copies, the main kernel, and the reduction.
#pragma once

#include <smalti/gemm/planner.hpp>
#include <smalti/gemm/reduce_kernel.hpp>
#include <smalti/host/gemm_launcher.hpp>
#include <smalti/host/gemm_operands.hpp>
#include <smalti/host/overlapping_launch.hpp>
#include <smalti/host/upload.hpp>

namespace smalti::detail::matmul {

/// Queues the steps of one call. After a failure it queues no more.
template <class Executor>
class run_queue {
 public:
  run_queue(Executor executor, const product_description& product, const wishes& wanted, const gemm_plan& plan)
      : executor_(executor),
        product_(product),
        way_(planner::notes_of(plan).best().way),
        blocks_(plan.blocks),
        parts_(product, way_, product.items),
        memory_(executor, operation::gemm),
        verdict_(memory_.reserve(wanted.workspace, plan.workspace_bytes, workspace_parts::alignment)),
        entries_(product.group.size()) {
    if (verdict_.ok()) table_ = {memory_.template take<char>(parts_.table), product.items};
  }

  /// C = beta C, and the steps.
  template <class Output, class Epilogue>
  status scale(const places<Output>& result, Epilogue out) {
    if (!verdict_.ok()) return verdict_;
    out.C = stored(result, false, result_operand);
    reduce(scheduled(), {}, 0, out);
    return verdict_;
  }

  template <class Loop, class Task, class Operands>
  status multiply(const Operands& given, typename Task::epilogue_type out) {
    using sum = typename Task::epilogue_type::sum;
    if (!verdict_.ok()) return verdict_;
    const typename Task::left A{readable<Loop>(given.left, true)};
    const typename Task::right B{readable<Loop>(given.right, false)};
    out.C = stored(given.result, false, result_operand);
    const Task task{A, B, scheduled(), partials<sum>(), out};
    queue([&] { return launcher<Loop>::run(executor_, task, blocks_); });
    if (way_.splits > 1 && !way_.is_serial) reduce(task.work, task.partials, way_.splits, out);
    return verdict_;
  }

 private:
  template <class Step>
  void queue(Step step) {
    if (verdict_.ok()) verdict_ = step();
  }

  /// Where the kernel finds an operand. It notes a group's items for the table.
  template <class T>
  storage<T> stored(const places<T>& operand, bool lines_are_rows, operand_number number) {
    for (std::size_t item = 0; item < entries_.size(); ++item)
      note(item, number, operand.group[item].as_lines(lines_are_rows));
    return entries_.empty() ? operand.whole.as_lines(lines_are_rows) : table_.storage_of<T>(number);
  }

  template <class T>
  void note(std::size_t item, operand_number number, storage<T> at) {
    entries_[item].data[number] = at.data;
    entries_[item].leading[number] = at.leading;
  }

  /// The factor itself, or its copy.
  template <class Loop, class T>
  storage<const T> readable(const places<const T>& factor, bool is_left) {
    const factor_description& from = is_left ? product_.left : product_.right;
    const operand_number number = is_left ? left_operand : right_operand;
    if (!(is_left ? way_.repacks_left : way_.repacks_right)) return stored(factor, from.is_k_major, number);
    if (entries_.empty()) return repacked<Loop>(factor.whole, is_left, from.is_shared ? 1 : product_.items);
    for (std::size_t item = 0; item < entries_.size(); ++item) {
      if (product_.group[item].k > 0) note(item, number, repacked<Loop>(factor.group[item], is_left, 1));
    }
    return table_.storage_of<const T>(number);
  }

  template <class Loop, class T>
  storage<const T> repacked(const placed<const T>& A, bool is_left, int items) {
    const repacked_shape shape(Loop::tiling, is_left ? product_.left : product_.right, bits_of<T>, A.rows, A.cols);
    const storage<T> to{memory_.template take<T>(static_cast<double>(shape.bytes()) * items),
                        shape.line_bytes * 8 / bits_of<T>, items == 1 ? 0 : shape.bytes() * 8 / bits_of<T>};
    const repacking<T> copy{A.as_lines(shape.is_k_major),
                            A.step_along(shape.is_k_major),
                            shape.length,
                            shape.line_count,
                            items,
                            to,
                            is_left};
    if (to.data != nullptr) queue([&] { return launcher<Loop>::repack(executor_, copy); });
    return {to.data, to.leading, to.item_stride};
  }

  /// It comes after the operands, since a group's table holds them too.
  tile_schedule scheduled() {
    tile_schedule work;
    if (way_.tiling != nullptr) {
      const extents size = entries_.empty() ? product_.size : extents{1, 1, product_.size.k};
      work =
          tile_schedule(*way_.tiling, size, entries_.empty() ? product_.items : 1, way_.splits, band_of(*way_.tiling));
    }
    work.size = product_.size;
    work.items = product_.items;
    if (!entries_.empty()) {
      work.pieces = upload_table() * way_.splits;
      work.group = table_.items();
    }
    return work;
  }

  /// Returns the number of tiles.
  int upload_table() {
    int tiles = 0;
    const auto fill = [&](void* memory) {
      for (int item = 0; item < product_.items; ++item) {
        const extents size = product_.group[item];
        entries_[item].item = {size, tiles};
        group_table{memory, product_.items}.set(item, entries_[item]);
        if (way_.tiling != nullptr) tiles += static_cast<int>(tiles_of(*way_.tiling, size));
      }
    };
    queue([&] { return upload(executor_, table_.memory, entries_.size() * sizeof(group_entry), fill); });
    return tiles;
  }

  template <class Sum>
  partial_sums<Sum> partials() {
    const index_t leading = round_up<index_t>(product_.size.m, partial_rows_multiple);
    const index_t matrix = leading * product_.size.n;
    const partial_sums<Sum> result{memory_.template take<Sum>(parts_.partials), leading, matrix, matrix * way_.splits,
                                   memory_.template take<int>(parts_.counters)};
    if (way_.is_serial)
      queue([&] { return clear(executor_, result.counters, static_cast<std::size_t>(parts_.counters)); });
    return result;
  }

  template <class Epilogue>
  void reduce(const tile_schedule& work, partial_sums<typename Epilogue::sum> parts, int splits, const Epilogue& out) {
    using kernel_type = reduce_kernel<Epilogue>;
    const kernel_type kernel{work, parts, splits, out, product_.most_of(kernel_type::runs_of)};
    if (kernel.most_runs > 0) queue([&] { return launch_overlapping(executor_, kernel.blocks(), kernel); });
  }

  Executor executor_;
  const product_description& product_;
  method way_;
  int blocks_;
  workspace_parts parts_;
  scratch_memory<Executor> memory_;
  status verdict_;
  std::vector<group_entry> entries_;
  group_table table_{};
};

}  // namespace smalti::detail::matmul
