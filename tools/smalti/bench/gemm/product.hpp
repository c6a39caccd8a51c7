// One case of the profiler: C = alpha A B + beta C, with its types and its storage.
#pragma once

#include <string>

#include "bench/gemm/element.hpp"

namespace bench::profiler {

enum class arithmetic { plain, tf32, half_sums, xor_popcount, and_popcount };

constexpr element usual_output(element input) {
  const encoding& code = encoding_of(input);
  return code.is_integer() ? element::s32 : code.bits == 8 ? element::bf16 : input;
}

struct signature {
  element input, output;
  arithmetic sums = arithmetic::plain;

  bool operator==(const signature& other) const {
    return input == other.input && output == other.output && sums == other.sums;
  }
};

/// Reads INPUT[:OUTPUT][:ARITHMETIC], such as bf16, f16:f32 or b1:xor. Throws if that is no product.
signature parse_signature(std::string_view text);

/// The shortest text that parses to it.
std::string name_of(const signature& types);

/// Which operands are row-major.
struct layout {
  bool a = false, b = false, c = false;

  bool operator==(const layout& other) const { return a == other.a && b == other.b && c == other.c; }
};

/// Reads BLAS's letters for A and B, and perhaps one for C: n is column-major, and t is row-major.
layout parse_layout(std::string_view text);

std::string name_of(const layout& row_major);

/// An operand's items, one after another. Its lines (columns, or rows if it is row-major) each start on a byte.
struct storage {
  element type;
  int rows, cols, count;
  bool is_row_major;

  std::int64_t ld() const;
  std::int64_t stride() const { return ld() * (is_row_major ? rows : cols); }
  std::size_t bytes() const;

  std::int64_t index(int item, int i, int j) const {
    return item * stride() + (is_row_major ? i * ld() + j : j * ld() + i);
  }
};

struct product {
  signature types;
  layout row_major;
  int m, n, k;
  int batch = 1;
  double alpha = 1, beta = 0;

  storage a() const { return {types.input, m, k, batch, row_major.a}; }
  storage b() const { return {types.input, k, n, batch, row_major.b}; }
  storage c() const { return {types.output, m, n, batch, row_major.c}; }

  /// A real multiply-add counts as 2, and a complex one as 8.
  double operations() const;

  /// The product of B's transpose and A's, which writes the same bytes.
  product transposed() const {
    return {types, {!row_major.b, !row_major.a, !row_major.c}, n, m, k, batch, alpha, beta};
  }

  std::string label() const;
};

/// The operands of one launch, in device memory.
struct pointers {
  const void* a;
  const void* b;
  void* c;
};

}  // namespace bench::profiler
