// The body of box_qp: an active-set method with a projected search.
//
// Some variables are held at their bounds, and an iteration finds the minimum over the others. If that lies outside the
// box, x moves towards it, and the variables that meet a bound are held too. Otherwise x moves there, and all that the
// gradient pulls inwards are let go. The cost falls from each such minimum to the next, so no set comes round again.
#pragma once

#include <smalti/blas/rows.hpp>
#include <smalti/lapack/posv.hpp>
#include <smalti/structured/iteration.hpp>

namespace smalti::detail {

/// A member looks after every size()-th variable.
template <class Scope, class Hessian, class Linear, class Lower, class Upper, class X, class Work>
class box_solver {
  using T = typename X::scalar;
  static constexpr int static_size = Hessian::static_rows;

 public:
  SMALTI_INLINE box_solver(Scope scope, Hessian H, Linear g, Lower lower, Upper upper, X x, Work work)
      : scope_(scope), H_{H}, g_(g), lower_(lower), upper_(upper), x_(x), work_(work) {}

  /// Whether lower <= upper, neither being NaN.
  SMALTI_INLINE bool has_box() const {
    bool is_ordered = true;
    each([&](int i) { is_ordered &= lower_.load(i) <= upper_.load(i); });
    return all(scope_, is_ordered);
  }

  SMALTI_INLINE convergence solve(stopping stop) const {
    const T enough = tolerance(stop, start());
    standing landmark{-1, 0, false};  // Rounding errors could lead back to a minimum. Brent's method would notice.
    unsigned minima = 0;
    bool is_minimum = false;  // Over the variables that are not held
    SMALTI_DETAIL_NO_UNROLL
    for (int iterations = 0;; ++iterations) {
      const standing now = measure(is_minimum);
      const auto ending = [&](int info) { return convergence{info, iterations, now.residual}; };
      if (!(now.residual <= scalar_traits<T>::largest)) return ending(convergence::not_finite);
      const bool is_repeat = is_minimum && now.residual == landmark.residual && now.cost == landmark.cost;
      if (now.residual <= enough || !now.can_improve || is_repeat) return ending(0);
      if (iterations == stop.max_iterations) return ending(convergence::out_of_iterations);
      if (is_minimum && (minima & (minima + 1)) == 0) landmark = now;
      if (is_minimum) ++minima;
      if (is_minimum || iterations == 0) each([&](int i) { hold_if(i, is_pinned(i)); });
      if (!find_target()) return ending(convergence::not_positive_definite);
      is_minimum = move();
    }
  }

 private:
  struct standing {
    T residual, cost;
    bool can_improve;
  };

  /// The way to the target: the fraction of it at which the first bound is met, and the slope of the cost.
  struct route {
    T reach, slope;
  };

  static constexpr T never = 2;  // A fraction of the way that lies past the target

  SMALTI_INLINE int size() const { return H_.view.rows(); }

  template <class Visit>
  SMALTI_INLINE void each(Visit visit) const {
    for (int done = 0; done < size(); done += scope_.size()) {
      if (done + scope_.rank() < size()) visit(done + scope_.rank());
    }
  }

  /// Row i of H times the vector of element(j).
  template <class Element>
  SMALTI_INLINE T row_times(int i, Element element) const {
    T sum = 0;
    for (int j = 0; j < size(); ++j) sum += H_.load(i, j) * element(j);
    return sum;
  }

  SMALTI_INLINE auto factor() const { return part<static_size, static_size>(work_, 0, 0, size(), size()); }
  SMALTI_INLINE auto work_vector(int j) const { return part<static_size, 1>(work_, 0, j, size(), 1); }
  SMALTI_INLINE auto gradient() const { return work_vector(size()); }
  SMALTI_INLINE auto target() const { return work_vector(size() + 1); }
  SMALTI_INLINE bool is_held(int i) const { return work_.load(i, size() + 2) != 0; }
  SMALTI_INLINE void hold_if(int i, bool wanted) const { work_.store(i, size() + 2, wanted ? 1 : 0); }

  SMALTI_INLINE T clamped(int i, T value) const { return min(max(value, lower_.load(i)), upper_.load(i)); }

  /// Whether the variable is at a bound that the gradient does not pull it from.
  SMALTI_INLINE bool is_pinned(int i) const {
    const T slope = gradient().load(i);
    return (x_.load(i) == lower_.load(i) && slope >= 0) || (x_.load(i) == upper_.load(i) && slope <= 0);
  }

  /// Moves x into the box, and returns the scale of the residual.
  SMALTI_INLINE T start() const {
    T scale = 0;
    each([&](int i) {
      x_.store(i, 0, clamped(i, x_.load(i)));
      scale = max(scale, arch::abs(g_.load(i)));
    });
    return reduce(scope_, scale, maximum{});
  }

  /// Finds the gradient. Where that is not finite, the residual is NaN.
  SMALTI_INLINE standing measure(bool is_minimum) const {
    scope_.sync();
    standing mine{0, 0, false};
    each([&](int i) {
      constexpr T rounding = 2 * scalar_traits<T>::epsilon;
      T slope = g_.load(i);
      T noise = rounding * arch::abs(slope);
      for (int j = 0; j < size(); ++j) {
        const T term = H_.load(i, j) * x_.load(j);
        slope += term;
        noise += rounding * arch::abs(term);
      }
      gradient().store(i, 0, slope);
      const T projected = arch::abs(slope) * (is_pinned(i) ? 0 : 1);
      mine.residual = maximum{}(mine.residual, projected);
      mine.cost += x_.load(i) * (slope + g_.load(i)) / 2;
      mine.can_improve |= projected > noise && (!is_minimum || is_held(i));
    });
    return reduce(scope_, mine, [](standing a, standing b) {
      return standing{maximum{}(a.residual, b.residual), a.cost + b.cost, a.can_improve || b.can_improve};
    });
  }

  /// Finds the minimum over the variables that are not held. The others get rows of the identity, which keeps a static
  /// size static. It solves for the minimum itself and not for a step, so that a far start leaves no error behind.
  SMALTI_INLINE bool find_target() const {
    scope_.sync();
    each([&](int i) {
      const T pull = g_.load(i) + row_times(i, [&](int j) { return is_held(j) ? x_.load(j) : T(0); });
      const bool held = is_held(i);
      target().store(i, 0, held ? 0 : -pull);
      for (int j = 0; j <= i; ++j) factor().store(i, j, held || is_held(j) ? T(i == j) : H_.view.load(i, j));
    });
    scope_.sync();
    return posv(scope_, factor(), target()) == 0;
  }

  SMALTI_INLINE T goal(int i) const { return is_held(i) ? x_.load(i) : target().load(i); }

  /// The fraction of the way at which the variable meets a bound.
  SMALTI_INLINE T reach(int i) const {
    const T edge = clamped(i, goal(i));
    return edge == goal(i) ? never : (edge - x_.load(i)) / (goal(i) - x_.load(i));
  }

  /// Where the variable is after a fraction of the way. One that has met a bound is exactly there.
  SMALTI_INLINE T moved(int i, T fraction) const {
    const bool arrives = fraction == 1 || reach(i) <= fraction;
    return clamped(i, arrives ? goal(i) : x_.load(i) + fraction * (goal(i) - x_.load(i)));
  }

  SMALTI_INLINE T change_of_cost(T fraction) const {
    const auto stride = work_vector(0);  // The factor has done its work.
    each([&](int i) { stride.store(i, 0, moved(i, fraction) - x_.load(i)); });
    scope_.sync();
    T change = 0;
    each([&](int i) {
      change += stride.load(i) * (gradient().load(i) + row_times(i, [&](int j) { return stride.load(j); }) / 2);
    });
    scope_.sync();
    return reduce(scope_, change);
  }

  /// The longest of a few fractions that costs less than to stop at the first bound, or else that of the bound.
  SMALTI_INLINE T search(route way) const {
    const T at_first_bound = way.slope * way.reach * (1 - way.reach / 2);
    SMALTI_DETAIL_NO_UNROLL
    for (T fraction = 1; fraction > max(way.reach, T(1) / 32); fraction /= 2) {
      if (change_of_cost(fraction) < at_first_bound) return fraction;
    }
    return min(way.reach, T(1));
  }

  /// Moves x towards the target, and returns whether that is in the box.
  SMALTI_INLINE bool move() const {
    route way{never, 0};
    each([&](int i) { way = {min(way.reach, reach(i)), way.slope + gradient().load(i) * (goal(i) - x_.load(i))}; });
    way = reduce(scope_, way, [](route a, route b) { return route{min(a.reach, b.reach), a.slope + b.slope}; });
    const T fraction = search(way);
    each([&](int i) {
      const bool stops = is_held(i) || reach(i) <= fraction;
      x_.store(i, 0, moved(i, fraction));
      hold_if(i, stops);
    });
    return way.reach == never;
  }

  Scope scope_;
  matrix_rows<Hessian, mirroring::symmetric> H_;
  Linear g_;
  Lower lower_;
  Upper upper_;
  X x_;
  Work work_;
};

}  // namespace smalti::detail
