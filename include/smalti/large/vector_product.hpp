// A product of a matrix and a vector, as the kernels see it. Element i of the result adds up the sum along row i, the
// sum along column i and the diagonal's term: gemv and trmv take one of the two sums, and symv both.
#pragma once

#include <smalti/large/columns.hpp>

namespace smalti::detail::large {

/// The sums along the rows, or those along the columns. A line may be cut into parts, which a second kernel adds.
template <class T>
struct line_sums {
  int parts = 0;  // None if these sums are not wanted
  bool conjugates = false;
  int span = 0;           // If not 0, part p covers the indices from p * span on, and exists only where the line does.
  T* partials = nullptr;  // Null if the first kernel finishes the product

  SMALTI_INLINE interval parts_of(interval line) const {
    if (span == 0 || parts == 0) return {0, parts};
    return {line.first / span, line.size() == 0 ? 0 : (line.end - 1) / span + 1};
  }
};

/// What the main diagonal adds, where the sums leave it out.
enum class diagonal_term { none, unit, stored, real };

template <class T>
struct vector_product {
  columns<const T> A;
  strided<const T> x;
  strided<T> y;
  T alpha, beta;
  int outputs;
  diagonal_term diagonal;
  line_sums<T> of_rows, of_columns;

  /// The sum of conj(a) x is the conjugate of that of a conj(x), so the elements of A are never conjugated.
  SMALTI_INLINE strided<const T> factors(const line_sums<T>& sums) const { return x.conjugate_if(sums.conjugates); }

  SMALTI_INLINE T* partial(const line_sums<T>& sums, int part, int i) const {
    return sums.partials + (index_t{part} * outputs + i);
  }

  /// Takes a sum of products with factors(sums). Without partials it must be the only term of element i.
  template <bool HasPartials = false>
  SMALTI_INLINE void hand_in(const line_sums<T>& sums, int part, int i, T sum) const {
    const T term = conjugated_if(sums.conjugates, sum);
    if (!HasPartials && sums.partials == nullptr) return finish(i, term);
    observed(partial(sums, part, i), access::write) = term;
  }

  SMALTI_INLINE void finish(int i, T sum) const {
    if (diagonal == diagonal_term::unit) {
      if (i < min(A.rows, A.cols)) sum += x.load(i);
    } else if (diagonal != diagonal_term::none) {
      const T stored = conjugated_if<T>(of_rows.conjugates, observed(A.address(i, i), access::read));
      sum += diagonal == diagonal_term::real ? real_part(stored) * x.load(i) : stored * x.load(i);
    }
    y.store(i, beta == T(0) ? scaled(alpha, sum) : scaled(alpha, sum) + scaled(beta, y.load(i)));
  }

  /// A complex product with 1 would put a NaN beside an infinity.
  SMALTI_INLINE static T scaled(T factor, T value) { return is_complex<T> && factor == T(1) ? value : factor * value; }
};

}  // namespace smalti::detail::large
