// The members of register_tournament, working in place. The pairs of a round-robin round go to different squads.
#pragma once

#include <smalti/lapack/jacobi.hpp>
#include <smalti/lapack/sorting.hpp>
#include <smalti/scope/set_entries.hpp>
#include <smalti/scope/squad.hpp>

namespace smalti::detail {

template <class Scope, class Matrix>
class memory_tournament {
  using T = typename Matrix::scalar;
  using real = real_of<T>;

 public:
  template <class Source>
  SMALTI_INLINE memory_tournament(Scope scope, Source A, rescaling<real> scale, Matrix G)
      : scope_(scope), squad_(scope), G_(G) {
    auto held = hold(scope, G);
    set_entries(held, [&](int i, int j) { return scale(A.load(i, j)); });
  }

  SMALTI_INLINE bool sweep(jacobi_judge<T>& judge) const {
    // An odd number stand in a ring and meet across it. The one who is left out meets the last column, if that is
    // spare.
    const int ring = (G_.cols() - 1) | 1;
    for (int round = 0; round < ring; ++round) {
      scope_.sync();
      squad_.share(ring < G_.cols() ? 0 : 1, ring / 2 + 1, [&](int apart) {
        play(judge, (round + apart) % ring, apart == 0 ? ring : (round + ring - apart) % ring);
      });
    }
    return judge.needs_another_sweep([&](bool mine) { return any(scope_, mine); });
  }

  template <class Values>
  SMALTI_INLINE void finish(Matrix /*G*/, Values sigma, rescaling<real> scale) const {
    scope_.sync();
    squad_.share(0, G_.cols(), [&](int j) {
      const real length = arch::sqrt(real_part(dot(j, j)));
      squad_.for_each(0, 1, [&](int /*once*/) { sigma.store(j, 0, length); });
    });
    sort_columns(scope_, -1, sigma, G_);  // Before the lengths can round to equal ones
    scope_.sync();
    for (int j = scope_.rank(); j < G_.cols(); j += scope_.size()) sigma.store(j, 0, scale.undo(sigma.load(j)));
  }

 private:
  SMALTI_INLINE T dot(int x, int y) const {
    return squad_.sum(0, G_.rows(), [&](int i) { return conj(G_.load(i, y)) * G_.load(i, x); });
  }

  SMALTI_INLINE void play(jacobi_judge<T>& judge, int x, int y) const {
    column_size<real> x_size{real_part(dot(x, x)), 1};
    column_size<real> y_size{real_part(dot(y, y)), 1};
    const shear<T> by = judge.rotate(dot(x, y), x_size, y_size);
    if (by.to_x == T(0)) return;
    const real cosine = arch::close_reciprocal_root(x_size.gain);
    squad_.for_each(0, G_.rows(), [&](int i) {
      const T a = G_.load(i, x);
      const T b = G_.load(i, y);
      G_.store(i, x, (a + by.to_x * b) * cosine);
      G_.store(i, y, (b - by.to_y * a) * cosine);
    });
  }

  Scope scope_;
  squad<Scope> squad_;
  Matrix G_;
};

}  // namespace smalti::detail
