// The descriptions of the products with a symmetric, Hermitian or triangular operand.
#pragma once

#include <smalti/host/symmetric_products.hpp>
#include <smalti/host/trmm.hpp>

#include "support/description.hpp"

namespace support {

case_maker make_symmetric_product, make_hermitian_product, make_trmm;
case_judge judge_symmetric_update, judge_hermitian_update, judge_gemmt, judge_symm, judge_hemm, judge_trmm;

namespace routine {

struct syrk : cannot_fail {
  static constexpr const char* name = "syrk";
  static constexpr signature operands(extents e) { return {{e.m, e.k}, {e.m, e.m, as::symmetric | as::output}}; }
  SMALTI_TEST_CALL(A, C) { return sm::syrk(s, alpha, A, beta, C); }
  static constexpr auto make = make_symmetric_product;
  static constexpr auto judge = judge_symmetric_update;
  static constexpr argument_numbers misfits{0, 4};
  static constexpr scalars takes = scalars::alpha_and_beta;
};

struct herk : syrk {
  static constexpr const char* name = "herk";
  SMALTI_TEST_CALL(A, C) { return sm::herk(s, alpha, A, beta, C); }
  static constexpr auto make = make_hermitian_product;
  static constexpr auto judge = judge_hermitian_update;
  static constexpr bool real_alpha = true;
  static constexpr bool real_beta = true;
};

struct syr2k : syrk {
  static constexpr const char* name = "syr2k";
  static constexpr signature operands(extents e) {
    return {{e.m, e.k}, {e.m, e.k}, {e.m, e.m, as::symmetric | as::output}};
  }
  SMALTI_TEST_CALL(A, B, C) { return sm::syr2k(s, alpha, A, B, beta, C); }
  static constexpr argument_numbers misfits{0, 3, 5};
  static constexpr int turn = 1;
};

struct her2k : syr2k {
  static constexpr const char* name = "her2k";
  SMALTI_TEST_CALL(A, B, C) { return sm::her2k(s, alpha, A, B, beta, C); }
  static constexpr auto make = make_hermitian_product;
  static constexpr auto judge = judge_hermitian_update;
  static constexpr bool real_beta = true;
};

struct gemmt : syr2k {
  static constexpr const char* name = "gemmt";
  static constexpr signature operands(extents e) {
    return {{e.m, e.k}, {e.k, e.m}, {e.m, e.m, as::symmetric | as::output}};
  }
  SMALTI_TEST_CALL(A, B, C) { return sm::gemmt(s, alpha, A, B, beta, C); }
  static constexpr auto judge = judge_gemmt;
};

struct symm : syr2k {
  static constexpr const char* name = "symm";
  static constexpr signature operands(extents e) {
    return {{e.m, e.m, as::symmetric}, {e.m, e.n}, {e.m, e.n, as::output}};
  }
  SMALTI_TEST_CALL(A, B, C) { return sm::symm(s, alpha, A, B, beta, C); }
  static constexpr auto judge = judge_symm;
  static constexpr argument_numbers misfits{2, 3, 5};
};

struct hemm : symm {
  static constexpr const char* name = "hemm";
  SMALTI_TEST_CALL(A, B, C) { return sm::hemm(s, alpha, A, B, beta, C); }
  static constexpr auto make = make_hermitian_product;
  static constexpr auto judge = judge_hemm;
};

struct trmm : cannot_fail {
  static constexpr const char* name = "trmm";
  static constexpr signature operands(extents e) { return {{e.m, e.m}, {e.m, e.n, as::output}}; }
  SMALTI_TEST_CALL(A, B) { return sm::trmm(s, alpha, A, B); }
  static constexpr auto make = make_trmm;
  static constexpr auto judge = judge_trmm;
  static constexpr argument_numbers misfits{2, 3};
  static constexpr scalars takes = scalars::alpha;
};

}  // namespace routine
}  // namespace support
