// A product with a thread, or a few, for each element of C. It serves those too small or too thin for a gemm's tile.
#pragma once

#include <smalti/arch/barrier.hpp>
#include <smalti/arch/position.hpp>
#include <smalti/arch/warp.hpp>
#include <smalti/blas/accumulator.hpp>
#include <smalti/large/level3/any_matrix.hpp>
#include <smalti/large/warps.hpp>

namespace smalti::detail::large::level3 {

/// C = alpha A B + beta C. An A that names a triangle is symmetric, unless the product is in place. Of a C that
/// names one, only that is touched.
template <class T>
struct any_product {
  T alpha;
  any_matrix<const T> A, B;
  T beta;
  any_matrix<T> C;
  bool is_hermitian = false;
  bool adds_prime = false;   // The transpose or adjoint of alpha A B is added too.
  bool is_in_place = false;  // B is C, and A is triangular. C has at most direct_kernel::max_threads rows.

  SMALTI_INLINE int depth() const { return alpha == T(0) ? 0 : A.cols; }
  SMALTI_INLINE T primed(T x) const { return is_hermitian ? conj(x) : x; }
};

template <class T>
class direct_kernel {
 public:
  using smalti_kernel_tag = void;
  static constexpr int max_threads = 256;

  /// A block covers several lines of C, so that they share what it reads. In place, it covers whole columns.
  explicit direct_kernel(const any_product<T>& given)
      : p_(given),
        is_turned_(!given.is_in_place && given.C.runs_along_rows()),
        length_(is_turned_ ? given.C.cols : given.C.rows),
        lines_(is_turned_ ? given.C.rows : given.C.cols) {
    constexpr index_t idle_threads = 1 << 15;  // With no more, a GPU only waits for memory.
    while (sharers() * in_flight < p_.depth() && sharers() < arch::warp_size &&
           index_t{length_} * lines_ <= idle_threads / (2 * sharers()) &&
           (!p_.is_in_place || 2 * sharers() * length_ <= max_threads)) {
      ++sharer_bits_;
    }
    const int elements = max_threads / sharers();
    const int share_of_line = max(elements / lines_ / arch::warp_size, 1) * arch::warp_size;
    along_ = p_.is_in_place ? length_ : min(length_, min(share_of_line, elements));
    blocks_along_ = stretches_in(length_, along_);
  }

  dims block() const { return {along_ * sharers(), min(lines_, max_threads / sharers() / along_), 1}; }
  index_t blocks() const { return index_t{blocks_along_.value()} * stretches_in(lines_, block().y); }

  SMALTI_INLINE void operator()() const {
    const seat block = seat_of(block_index().x, blocks_along_);
    const unsigned along = static_cast<unsigned>(block.near) * along_ + (thread_index().x >> sharer_bits_);
    const unsigned line = static_cast<unsigned>(block.far) * block_shape().y + thread_index().y;
    const int i = static_cast<int>(is_turned_ ? line : along);
    const int j = static_cast<int>(is_turned_ ? along : line);
    const bool exists =
        along < static_cast<unsigned>(length_) && line < static_cast<unsigned>(lines_) && p_.C.stores(i, j);
    const T value = exists ? element(i, j) : T(0);
    if (p_.is_in_place) arch::block_barrier();
    if (exists && sharer() == 0) p_.C.store(i, j, value);
  }

 private:
  static constexpr int in_flight = 4;  // Terms of one thread

  SMALTI_INLINE int sharers() const { return 1 << sharer_bits_; }
  SMALTI_INLINE int sharer() const { return thread_index().x & (sharers() - 1); }

  SMALTI_INLINE T element(int i, int j) const {
    const bool is_real = p_.is_hermitian && p_.C.has(form::triangle) && i == j;
    const auto kept = [&](T x) { return is_real ? T(real_part(x)) : x; };
    const T old = p_.beta != T(0) && sharer() == 0 ? p_.C.load(i, j) : T(0);
    T value = 0;
    if (p_.depth() > 0) {
      value = p_.alpha * sum(i, j);
      if (p_.adds_prime) value += p_.primed(p_.alpha * sum(j, i));
    }
    return kept(p_.beta == T(0) ? value : value + p_.beta * kept(old));
  }

  /// Row i of A times column j of B.
  SMALTI_INLINE T sum(int i, int j) const {
    const int gap = p_.A.has(form::unit_diagonal) ? 1 : 0;
    interval terms{0, p_.A.cols};
    if (p_.is_in_place) terms = p_.A.has(form::lower) ? interval{0, i + 1 - gap} : interval{i + gap, p_.A.cols};
    T total = gap != 0 && sharer() == 0 ? p_.B.load(i, j) : T(0);
    SMALTI_DETAIL_NO_UNROLL
    for (int first = terms.first + sharer(); first < terms.end; first += in_flight * sharers()) {
      T a[in_flight] = {};
      T b[in_flight] = {};
      repeat<in_flight>([&](int d) SMALTI_INLINE_LAMBDA {
        const int k = first + d * sharers();
        if (k >= terms.end) return;
        const bool is_stored = p_.A.stores(i, k);
        a[d] = observed(p_.A.address(is_stored ? i : k, is_stored ? k : i), access::read);
        b[d] = observed(p_.B.address(k, j), access::read);
      });
      repeat<in_flight>(
          [&](int d) { total = add_term(total, factor(a[d], i, first + d * sharers()), p_.B.as_read(b[d])); });
    }
    return sum_over_lanes(arch::lane_mask(arch::lane() - sharer(), sharers()), total, 1, sharers());
  }

  /// Element (i, k) of A, from what is stored there or across the diagonal.
  SMALTI_INLINE T factor(T stored, int i, int k) const {
    const T a = p_.A.as_read(stored);
    if (!p_.is_hermitian || !p_.A.has(form::triangle)) return a;
    return i == k ? T(real_part(a)) : p_.A.stores(i, k) ? a : conj(a);
  }

  any_product<T> p_;
  bool is_turned_;
  int length_, lines_;   // Of C, whose lines are its rows if it is turned
  int sharer_bits_ = 0;  // Of a thread's number. Threads that differ only in these share a sum.
  int along_;            // The elements of a line that a block has
  fast_divisor blocks_along_;
};

}  // namespace smalti::detail::large::level3
