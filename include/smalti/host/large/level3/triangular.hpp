// trsm and trmm for the whole GPU. The diagonal blocks have kernels of their own, and a gemm does the rest.
#pragma once

#include <smalti/host/large/level3/steps.hpp>

namespace smalti::detail::large::level3 {

template <class Executor, class T>
class triangular_call {
 public:
  explicit triangular_call(const multiplier<Executor, T>& multiply) : multiply_(multiply) {}

  /// Routine is trsm or trmm.
  template <operation Routine>
  status run(T alpha, const any_matrix<const T>& A, const any_matrix<T>& B) {
    argument_check check(Routine, checked(B));
    check.input("A", checked(A), alpha != T(0));
    check.system(checked(A), "B", checked(B));
    if (!check.verdict().ok() || B.rows == 0 || B.cols == 0) return check.verdict();
    if (alpha == T(0)) return run_directly(multiply_.executor, any_product<T>{alpha, {}, {}, T(0), B});
    if constexpr (Routine == operation::trsm) {
      return in_order([&] { return choose_order(min(multiply_.sizes.solve, largest_solve_order<T>)); },
                      [&] { return solve(alpha, A, B); });
    } else {
      if (is_small(B)) {
        any_product<T> product{alpha, A, B.as_input(), T(0), B};
        product.is_in_place = true;
        return run_directly(multiply_.executor, product);
      }
      return in_order([&] { return choose_order(multiply_.sizes.diagonal); }, [&] { return apply(alpha, A, B); });
    }
  }

 private:
  bool is_small(const any_matrix<T>& B) const {
    constexpr int most_elements = 4096;  // With more, the diagonal kernel's reuse pays.
    return B.rows <= min(multiply_.sizes.direct_depth, direct_kernel<T>::max_threads) &&
           index_t{B.rows} * B.cols <= most_elements;
  }

  static int shared_bytes(int order) { return stretches_in(order, rows_per_warp) * block_row<T>::shared_bytes; }

  /// The largest diagonal blocks that fit the GPU's shared memory.
  status choose_order(int wanted) {
    matmul::gpu_description gpu;
    status found = describe_gpu(multiply_.executor, gpu);
    for (order_ = wanted; found.ok() && shared_bytes(order_) > gpu.shared_per_block;) order_ /= 2;
    return found;
  }

  template <class Kernel>
  status on_diagonal(const Kernel& kernel) const {
    const diagonal_work<T>& work = kernel.work;
    const auto bytes = static_cast<std::size_t>(shared_bytes(min(work.order, work.A.rows)));
    return launch(multiply_.executor, launch_config{as_extent(work.blocks()), work.threads(), bytes}, kernel);
  }

  static term<T> between(const halves& cut, const any_matrix<const T>& A, const any_matrix<T>& B) {
    return {A.part(cut.target, cut.source), B.rows_in(cut.source).as_input(), B.rows_in(cut.target)};
  }

  /// Substitution by halves, so that most of the work is in a few large products.
  status solve(T alpha, const any_matrix<const T>& A, const any_matrix<T>& B) const {
    if (A.rows <= order_) return on_diagonal(solve_kernel<T>{{alpha, A, B, order_}});
    const halves cut(A, order_);
    return in_order([&] { return solve(alpha, A.diagonal_block(cut.source), B.rows_in(cut.source)); },
                    [&] { return multiply_(T(-1), between(cut, A, B), alpha); },
                    [&] { return solve(T(1), A.diagonal_block(cut.target), B.rows_in(cut.target)); });
  }

  /// Halves A until its block rows make one group, and then takes as many columns of B at a time as the scratch holds.
  status apply(T alpha, const any_matrix<const T>& A, const any_matrix<T>& B) const {
    const blocking& sizes = multiply_.sizes;
    if (A.rows <= order_) return on_diagonal(multiply_kernel<T>{{alpha, A, B, order_}, {}});
    if (A.rows > sizes.group) {
      const halves cut(A, order_);
      return in_order([&] { return apply(alpha, A.diagonal_block(cut.target), B.rows_in(cut.target)); },
                      [&] { return multiply_(alpha, between(cut, A, B), T(1)); },
                      [&] { return apply(alpha, A.diagonal_block(cut.source), B.rows_in(cut.source)); });
    }
    const int most = max(static_cast<int>(sizes.scratch_bytes / sizeof(T) / A.rows) / order_, 1) * order_;
    const int width = stretches_in(stretches_in(B.cols, stretches_in(B.cols, most)), order_) * order_;
    const auto use = [&](const any_matrix<T>& rest) {
      status verdict;
      for (int panel = 0; verdict.ok() && panel < stretches_in(B.cols, width); ++panel) {
        const interval cols = stretch(B.cols, width, panel);
        verdict = apply_to_panel(alpha, A, B.cols_in(cols), rest.cols_in({0, cols.size()}));
      }
      return verdict;
    };
    return with_scratch<T>(multiply_.executor, operation::trmm, B.rows, min(width, B.cols), multiply_.c_is_row_major,
                           B.flags, use);
  }

  /// What lies beside the diagonal blocks is summed into `rest`, while B is still whole. The longest sums start first.
  status apply_to_panel(T alpha, const any_matrix<const T>& A, const any_matrix<T>& B,
                        const any_matrix<T>& rest) const {
    const int blocks = stretches_in(A.rows, order_);
    std::vector<term<T>> terms;
    for (int rank = 0; rank < blocks - 1; ++rank) {
      const interval rows = stretch(A.rows, order_, A.has(form::upper) ? rank : blocks - 1 - rank);
      const interval cols = beside(A, rows);
      terms.push_back({A.part(rows, cols), B.rows_in(cols).as_input(), rest.rows_in(rows)});
    }
    return in_order([&] { return multiply_(alpha, terms, T(0)); },
                    [&] {
                      return on_diagonal(multiply_kernel<T>{{alpha, A, B, order_}, rest.as_input()});
                    });
  }

  multiplier<Executor, T> multiply_;
  int order_ = 0;  // Of the diagonal blocks
};

/// trsm or trmm, on views.
template <operation Routine, class Executor, class T, class Matrix, class Sides>
status triangular(Executor executor, T alpha, Matrix A, Sides B, const blocking& sizes = {}) {
  return triangular_call<Executor, T>(multiplier_for<Matrix, Sides, Sides>(executor, sizes))
      .template run<Routine>(alpha, input_of(A), output_of(B));
}

}  // namespace smalti::detail::large::level3
