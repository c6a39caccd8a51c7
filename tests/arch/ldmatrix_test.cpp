#include <smalti/arch/ldmatrix.hpp>

#include "arch/per_thread.hpp"

namespace {

SMALTI_EXECUTOR_SUITE(ArchLdmatrix);

constexpr int threads = 64;

/// The row that a thread names is one that another has written.
SMALTI_HOST_DEVICE int row_of(int thread) { return (thread * 5 + 3) % threads; }
SMALTI_HOST_DEVICE unsigned element_of(int row, int column) { return 0x8000U + 100 * row + column; }

template <bool Transposed>
struct load_rows {
  int word;

  SMALTI_HOST_DEVICE unsigned operator()(int thread) const {
    const auto rows = sm::matrix<8, threads>(sm::shared_memory<unsigned short>());
    for (int column = 0; column < 8; ++column) rows.store(column, thread, element_of(thread, column));
    arch::block_barrier();
    return arch::load_matrices<Transposed>(rows.address(0, row_of(thread))).values[word];
  }
};

template <bool Transposed>
void check_matrices(const support::executor& where) {
  for (int m = 0; m < 4; ++m) {
    const auto oracle = [&](int thread) {
      const auto at = [&](int r, int c) { return element_of(row_of(thread / 32 * 32 + 8 * m + r), c); };
      const int g = thread % 32 / 4;
      const int k = thread % 4 * 2;
      return Transposed ? at(k, g) | at(k + 1, g) << 16 : at(g, k) | at(g, k + 1) << 16;
    };
    EXPECT_EQ(per_thread::results<unsigned>(where, {1, threads, std::size_t{16} * threads}, load_rows<Transposed>{m}),
              per_thread::expected<unsigned>(threads, oracle))
        << "matrix " << m;
  }
}

TEST_P(ArchLdmatrix, DealsOutTheRows) { check_matrices<false>(where()); }

TEST_P(ArchLdmatrix, DealsOutTheColumns) { check_matrices<true>(where()); }

}  // namespace
