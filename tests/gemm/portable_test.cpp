// Runs portable main loops with no planner in between, so that nothing is repacked or padded for them.
#include <random>

#include <smalti/gemm/kernel.hpp>
#include <smalti/gemm/portable/loops.hpp>

#include "support/fixture.hpp"

#if __has_include(<cuda_fp16.h>)
#include <cuda_fp16.h>
#endif

namespace {

SMALTI_EXECUTOR_SUITE(GemmPortable);

namespace detail = sm::detail;
namespace matmul = sm::detail::matmul;
using matmul::major;

/// `count` lines of `length` small integers, between bytes that would spoil any sum: they are NaN, or the largest
/// value.
template <class T>
class operand {
 public:
  operand(const support::executor& where, int count, int length, int alignment, unsigned seed)
      : leading_((detail::round_up<sm::index_t>(detail::bytes_of<T>(length), alignment) + alignment) * 8 /
                 detail::bits_of<T>),
        host_(detail::bytes_of<T>(leading_ * count) / sizeof(T)),
        memory_(where, host_.size()) {
    std::mt19937 random(seed);
    std::memset(static_cast<void*>(host_.data()), 0xff, host_.size() * sizeof(T));
    for (int line = 0; line < count; ++line) {
      for (int along = 0; along < length; ++along) set(line * leading_ + along, random());
    }
    memory_.write(host_);
  }

  template <class Factor>
  Factor as() const {
    return {{memory_.data(), leading_}};
  }

  /// Element k of row `mn` of A, or of column `mn` of B.
  template <class Factor, class Sum>
  Sum at(int mn, int k) const {
    const sm::index_t place = Factor::is_k_major ? mn * leading_ + k : k * leading_ + mn;
    if constexpr (detail::is_sub_byte<T>) {
      return detail::unpacked(host_.data(), place);
    } else {
      return Factor::is_conjugated ? detail::conj(Sum(host_[place])) : Sum(host_[place]);
    }
  }

 private:
  void set(sm::index_t place, unsigned draw) {
    if constexpr (detail::is_sub_byte<T>) {
      const int shift = place * detail::bits_of<T> % 8;
      unsigned char& bits = detail::advanced(host_.data(), place)->bits;
      bits = (shift == 0 ? 0 : bits) | draw % (1 << detail::bits_of<T>) << shift;
    } else if constexpr (detail::is_complex<T>) {
      host_[place] = T(static_cast<int>(draw % 15) - 7, static_cast<int>(draw / 15 % 15) - 7);
    } else {
      host_[place] = T(static_cast<int>(draw % 15) - 7);
    }
  }

  sm::index_t leading_;
  std::vector<T> host_;
  support::buffer<T> memory_;
};

template <class Arithmetic, class Left, class Right, class Loop>
void check_size(const support::executor& where, matmul::extents size) {
  using sum = typename Arithmetic::sum;
  using task = matmul::task<Left, Right, matmul::epilogue<sum, sum>>;
  constexpr sm::gemm_tiling tiling = Loop::tiling;
  constexpr bool fits_every_gpu = tiling.shared_bytes <= (tiling.least_sm == 75 ? 64 : 99) * 1024;
  static_assert(fits_every_gpu || std::is_same_v<sum, sm::complex<double>>);
  const auto [m, n, k] = size;
  const operand<typename Left::element> A(where, Left::is_k_major ? m : k, Left::is_k_major ? k : m, tiling.alignment,
                                          1);
  const operand<typename Right::element> B(where, Right::is_k_major ? n : k, Right::is_k_major ? k : n,
                                           tiling.alignment, 2);
  const support::buffer<sum> C(where, std::size_t{1} * m * n);
  const task work{
      A.template as<Left>(), B.template as<Right>(), {tiling, size, 1, 1, 2}, {}, {{C.data(), m}, 1, 1, 0, {}}};
  const sm::status status =
      support::run(where, {work.work.pieces, tiling.threads, static_cast<std::size_t>(tiling.shared_bytes)},
                   matmul::tile_kernel<Loop, task>{work});
  if (!fits_every_gpu && status.code() == sm::status_code::not_supported) GTEST_SKIP() << status.message();
  ASSERT_TRUE(support::succeeded(status));

  const std::vector<sum> result = C.read();
  for (int at = 0; at < m * n; ++at) {
    sum expected = 0;
    for (int p = 0; p < k; ++p) {
      const sum a = A.template at<Left, sum>(at % m, p);
      const sum b = B.template at<Right, sum>(at / m, p);
      expected += std::is_same_v<typename Arithmetic::mode, sm::xor_popcount> ? sum(a != b) : a * b;
    }
    ASSERT_TRUE(result[at] == expected) << tiling.name << " at " << at << " of " << m << " x " << n << " x " << k;
  }
}

/// Ragged tiles of whole slices; a whole tile with a ragged k that wraps round the stages; and no k at all.
template <class Arithmetic, class Left, class Right, class Loop>
void check_loop(const support::executor& where) {
  constexpr sm::gemm_tiling tiling = Loop::tiling;
  check_size<Arithmetic, Left, Right, Loop>(where, {tiling.rows + 3, 5, 2 * tiling.depth});
  check_size<Arithmetic, Left, Right, Loop>(where, {tiling.rows, tiling.cols, tiling.stages * tiling.depth + 3});
  check_size<Arithmetic, Left, Right, Loop>(where, {1, 1, 0});
}

template <class Arithmetic, major LeftMajor, major RightMajor, bool Conjugates = false, class... Loops>
void check_loops(const support::executor& where, matmul::loop_list<Loops...> /*loops*/) {
  using left = matmul::factor<typename Arithmetic::left, LeftMajor, Conjugates && LeftMajor == major::k>;
  using right = matmul::factor<typename Arithmetic::right, RightMajor, Conjugates && RightMajor == major::k>;
  (check_loop<Arithmetic, left, right, Loops>(where), ...);
}

/// Each factor is read in both ways, if it can be. The K-major ones of a complex product are conjugated.
template <class Left, class Right = Left, class Mode = detail::full_precision>
void check(const support::executor& where) {
  using arithmetic = matmul::arithmetic<Left, Right, Mode>;
  constexpr auto loops = matmul::portable_loops<arithmetic>();
  if constexpr (sizeof(Left) < 4) {
    check_loops<arithmetic, major::k, major::k>(where, loops);
  } else {
    check_loops<arithmetic, major::mn, major::k, detail::is_complex<Left>>(where, loops);
    check_loops<arithmetic, major::k, major::mn, detail::is_complex<Left>>(where, loops);
  }
}

template <class Arithmetic, template <class> class Choice>
using through_registers = matmul::loop_list<matmul::portable_loop<Arithmetic, Choice<Arithmetic>, true>>;

TEST_P(GemmPortable, CopiesThroughRegistersAsSm75Does) {
  using bytes = matmul::arithmetic<detail::int8, detail::int8>;
  using floats = matmul::arithmetic<float, float>;
  check_loops<bytes, major::k, major::k>(where(), through_registers<bytes, matmul::portable::mma_64x64>{});
  check_loops<floats, major::mn, major::k>(where(), through_registers<floats, matmul::portable::fma_64x64>{});
}

template <class Left, class Right, class Mode = detail::full_precision>
void check_cuda_cores(const support::executor& where) {
  using arithmetic = matmul::arithmetic<Left, Right, Mode>;
  check_loops<arithmetic, major::k, major::k>(where,
                                              matmul::portable::loops<arithmetic, matmul::portable::fma_64x64>{});
}

TEST_P(GemmPortable, TheLoopsThatOnlyABuildWithoutTensorCoresHas) {
  check_cuda_cores<detail::int8, detail::uint8>(where());
  check_cuda_cores<sm::uint4, sm::int4>(where());
  check_cuda_cores<sm::bit, sm::bit, sm::xor_popcount>(where());
#if __has_include(<cuda_fp16.h>)
  check_cuda_cores<__half, __half>(where());
#endif
}

TEST_P(GemmPortable, TwoConjugatesOnTheTensorCores) {
  using wide = matmul::arithmetic<sm::complex<double>, sm::complex<double>>;
  check_loops<wide, major::k, major::k, true>(where(),
                                              matmul::portable::loops<wide, matmul::portable::complex_64x64_deep>{});
}

TEST_P(GemmPortable, Float) { check<float>(where()); }
TEST_P(GemmPortable, Tf32) { check<float, float, sm::tf32>(where()); }
TEST_P(GemmPortable, Double) { check<double>(where()); }
TEST_P(GemmPortable, ComplexFloat) { check<sm::complex<float>>(where()); }
TEST_P(GemmPortable, ComplexDouble) { check<sm::complex<double>>(where()); }
TEST_P(GemmPortable, Bytes) { check<detail::int8, detail::uint8>(where()); }
TEST_P(GemmPortable, Nibbles) { check<sm::uint4, sm::int4>(where()); }
TEST_P(GemmPortable, Bits) { check<sm::bit, sm::bit, sm::xor_popcount>(where()); }

}  // namespace
