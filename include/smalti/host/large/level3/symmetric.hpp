// symm, syrk, syr2k and their Hermitian forms for the whole GPU. A gemm works on the rectangles of the triangle where
// they lie, and on its diagonal blocks as whole squares in scratch.
#pragma once

#include <smalti/blas/formula.hpp>
#include <smalti/host/large/level3/steps.hpp>
#include <smalti/large/level3/whole_blocks.hpp>

namespace smalti::detail::large::level3 {

template <class Executor, class T>
struct symmetric_call {
  operation routine;
  bool is_hermitian;
  multiplier<Executor, T> multiply;
  multiplier<Executor, T> multiply_mirrored;  // For A' B in symm, and for B A' in syr2k

  /// symm, or an update of C's triangle, for which B has the shape of A.
  status operator()(product kind, T alpha, any_matrix<const T> A, any_matrix<const T> B, T beta,
                    any_matrix<T> C) const {
    const bool is_update = kind != product::symmetric;
    argument_check check(routine, checked(C));
    check.input("A", checked(A), alpha != T(0));
    check.input("B", checked(B), alpha != T(0));
    check.output("C", checked(C));
    if (!is_update) check.square(checked(A));
    check.extents("B", checked(B), A.rows, is_update ? A.cols : B.cols);
    check.extents("C", checked(C), A.rows, is_update ? A.rows : B.cols);
    if (!check.verdict().ok()) return check.verdict();

    const any_product<T> p{
        alpha, A, is_update ? B.primed(is_hermitian) : B, beta, C, is_hermitian, kind == product::rank_2k};
    if (C.rows == 0 || C.cols == 0 || suits_direct_kernel(C.rows, C.cols, p.depth(), multiply.sizes)) {
      return run_directly(multiply.executor, p);
    }
    return is_update ? update(p) : multiply_symmetric(p);
  }

 private:
  template <bool Expands, class Triangle>
  status copy_blocks(const Triangle& triangle, const any_matrix<T>& squares) const {
    const whole_blocks_kernel<T, Expands> kernel{triangle, squares, is_hermitian};
    return launch_overlapping(multiply.executor, kernel.blocks(), kernel);
  }

  /// Halves A until its square fits the scratch.
  status multiply_symmetric(const any_product<T>& p) const {
    const blocking& sizes = multiply.sizes;
    if (p.A.rows <= sizes.diagonal || 1.0 * p.A.rows * p.A.rows * sizeof(T) <= sizes.scratch_bytes) {
      const auto use = [&](const any_matrix<T>& whole) {
        return in_order([&] { return copy_blocks<true>(p.A, whole); },
                        [&] {
                          return multiply(p.alpha, term<T>{whole.as_input(), p.B, p.C}, p.beta);
                        });
      };
      return with_scratch<T>(multiply.executor, routine, p.A.rows, p.A.rows, multiply.a_is_row_major, p.A.flags, use);
    }
    const halves cut(p.A, sizes.diagonal);
    const auto half = [&](interval rows) {
      return multiply_symmetric({p.alpha, p.A.diagonal_block(rows), p.B.rows_in(rows), p.beta, p.C.rows_in(rows)});
    };
    const any_matrix<const T> between = p.A.part(cut.target, cut.source);
    const term<T> stored{between, p.B.rows_in(cut.source), p.C.rows_in(cut.target)};
    const term<T> mirrored{between.primed(is_hermitian), p.B.rows_in(cut.target), p.C.rows_in(cut.source)};
    return in_order([&] { return half(cut.source); }, [&] { return half(cut.target); },
                    [&] { return multiply(p.alpha, stored, T(1)); },
                    [&] { return multiply_mirrored(p.alpha, mirrored, T(1)); });
  }

  /// A part of C's triangle, and where it lies for now.
  struct patch {
    interval rows, cols;
    any_matrix<T> C;
  };

  status update_patches(const any_product<T>& p, const std::vector<patch>& patches) const {
    const auto terms_of = [&](const any_matrix<const T>& A, const any_matrix<const T>& B) {
      std::vector<term<T>> all;
      all.reserve(patches.size());
      for (const patch& it : patches) all.push_back({A.rows_in(it.rows), B.cols_in(it.cols), it.C});
      return all;
    };
    status first = multiply(p.alpha, terms_of(p.A, p.B), p.beta);
    if (!first.ok() || !p.adds_prime) return first;
    return multiply_mirrored(p.primed(p.alpha), terms_of(p.B.primed(is_hermitian), p.A.primed(is_hermitian)), T(1));
  }

  /// Halves C until its block rows make one group, whose tiles fill the GPU together.
  status update(const any_product<T>& p) const {
    const blocking& sizes = multiply.sizes;
    if (p.C.rows > sizes.group) {
      const halves cut(p.C, sizes.diagonal);
      const auto half = [&](interval rows) {
        return update({p.alpha, p.A.rows_in(rows), p.B.cols_in(rows), p.beta, p.C.diagonal_block(rows), is_hermitian,
                       p.adds_prime});
      };
      const patch between{cut.target, cut.source, p.C.part(cut.target, cut.source)};
      return in_order([&] { return half(cut.source); }, [&] { return half(cut.target); },
                      [&] { return update_patches(p, {between}); });
    }
    const auto use = [&](const any_matrix<T>& squares) {
      std::vector<patch> patches;
      for (int block = 0; block < stretches_in(p.C.rows, sizes.diagonal); ++block) {
        const interval rows = stretch(p.C.rows, sizes.diagonal, block);
        const interval cols = beside(p.C, rows);
        if (cols.size() > 0) patches.push_back({rows, cols, p.C.part(rows, cols)});
        patches.push_back({rows, rows, squares.part(rows, {0, rows.size()})});
      }
      return in_order([&] { return p.beta == T(0) ? status{} : copy_blocks<true>(p.C.as_input(), squares); },
                      [&] { return update_patches(p, patches); }, [&] { return copy_blocks<false>(p.C, squares); });
    };
    return with_scratch<T>(multiply.executor, routine, p.C.rows, min(p.C.rows, sizes.diagonal), multiply.c_is_row_major,
                           p.C.flags, use);
  }
};

/// The call that Formula describes, on views.
template <class Formula, class Executor, class T, class Left, class Right, class Result>
status symmetric_product(Executor executor, operation routine, T alpha, Left A, Right B, T beta, Result C,
                         const blocking& sizes = {}) {
  using primed_a = decltype(Formula::primed(A));
  using primed_b = decltype(Formula::primed(B));
  using call = symmetric_call<Executor, T>;
  if constexpr (Formula::updates_triangle) {
    return call{routine, Formula::is_hermitian, multiplier_for<Left, primed_b, Result>(executor, sizes),
                multiplier_for<Right, primed_a, Result>(executor, sizes)}(
        Formula::kind, alpha, input_of(A), input_of(B), beta, output_of(named_triangle(C)));
  } else {
    return call{routine, Formula::is_hermitian, multiplier_for<Left, Right, Result>(executor, sizes),
                multiplier_for<primed_a, Right, Result>(executor, sizes)}(
        Formula::kind, alpha, input_of(named_triangle(A)), input_of(B), beta, output_of(C));
  }
}

}  // namespace smalti::detail::large::level3
