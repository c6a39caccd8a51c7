// The public host calls, as g++ compiles them for libsmalti. An executor hands their erased form to the host.
#include <gmock/gmock.h>

#include <complex>

#include <smalti/host.hpp>

namespace {

namespace sm = smalti;
namespace rt = sm::detail::runtime;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

struct on_host {
  using executor_tag = void;

  sm::regime regime = sm::regime::by_count;

  static sm::status submit(const rt::call& work) { return rt::run_on_host(work); }
};

using floats = std::vector<float>;

TEST(RunTimeSizes, TakeStridedPointerAndInterleavedBatches) {
  floats A{4, 2, -7, 2, /**/ 16, 4, -7, 2};
  floats b{10, 28, 6, 10};  // Interleaved
  const std::vector<float*> pointers{A.data(), A.data() + 4};
  std::vector<int> info{9, 9};
  ASSERT_TRUE(sm::posv(on_host{}, sm::batch(sm::matrix(pointers.data(), 2, 2), 2),
                       sm::interleaved(sm::vector(b.data(), 2), 2), info.data())
                  .ok());
  EXPECT_THAT(A, ElementsAre(2, 1, -7, 1, 4, 1, -7, 1));
  EXPECT_THAT(b, ElementsAre(2, 1, 1, 3));
  EXPECT_THAT(info, ElementsAre(0, 0));

  floats x{3, 1, 2, 4};  // Upside down, and with one factor for both
  ASSERT_TRUE(
      sm::trsm(on_host{}, 2.0F, sm::lower(sm::matrix(A.data(), 2, 2)), sm::batch(sm::vector(x.data(), 2, -1), 2)).ok());
  EXPECT_THAT(x, ElementsAre(5, 1, 0, 4));
}

TEST(RunTimeSizes, PassOptionsAndScalars) {
  floats A{3, -5};
  std::vector<int> info(2);
  const auto items = sm::batch(sm::matrix(A.data(), 1, 1), 2);
  ASSERT_TRUE(sm::potrf(on_host{}, items, info.data(), sm::pivot_floor{0.25}, sm::diagonal_shift{1}).ok());
  EXPECT_THAT(A, ElementsAre(2, 0.5));

  floats work(4);
  const auto vectors = sm::batch(sm::vector(work.data(), 1), 2);
  ASSERT_TRUE(sm::project_psd(on_host{}, items, vectors, sm::batch(sm::matrix(&work[2], 1, 1), 2), info.data(),
                              sm::least_eigenvalue{1})
                  .ok());
  EXPECT_THAT(A, ElementsAre(2, 1));
  ASSERT_TRUE(sm::gemv(on_host{}, 3.0F, items, sm::batch(sm::vector(A.data(), 1), 2), 2.0F, vectors).ok());
  EXPECT_THAT(work, ElementsAre(16, 4, 1, 1));
  ASSERT_TRUE(sm::syrk(on_host{}, 1.0F, items, -1.0F, sm::batch(sm::matrix(work.data(), 1, 1), 2)).ok());
  EXPECT_THAT(work, ElementsAre(-12, -3, 1, 1));
}

TEST(RunTimeSizes, KeepToATriangleWhereAWholeMatrixWouldDo) {
  floats A{2, 7, 1, 3}, x{1, 10}, y(2), V(4);
  const auto triangle = sm::upper(sm::matrix(A.data(), 2, 2));
  const auto sums = sm::vector(y.data(), 2);
  ASSERT_TRUE(sm::gemv(on_host{}, 1.0F, triangle, sm::vector(x.data(), 2), 0.0F, sm::batch(sums, 1)).ok());
  EXPECT_THAT(y, ElementsAre(12, 30));

  int info = 9;
  ASSERT_TRUE(sm::project_psd(on_host{}, triangle, sums, sm::matrix(V.data(), 2, 2), &info).ok());
  EXPECT_THAT(A, ElementsAre(2, 7, 1, 3));
}

TEST(RunTimeSizes, KeepTransposesAndConjugates) {
  using z = std::complex<double>;
  std::vector<z> A{{0, 1}, {2, 0}, {0, 0}, {1, 1}};
  std::vector<z> C(4);
  const auto plain = sm::matrix(A.data(), 2, 2);
  ASSERT_TRUE(
      sm::gemm(on_host{}, z(0, 1), sm::adjoint(plain), plain, z(0), sm::matrix<sm::layout::row_major>(C.data(), 2, 2))
          .ok());
  EXPECT_THAT(C, ElementsAre(z(0, 5), z(-2, 2), z(2, 2), z(0, 2)));
  ASSERT_TRUE(
      sm::transpose(on_host{}, sm::batch(sm::conjugated(plain), 1), sm::batch(sm::matrix(C.data(), 2, 2), 1)).ok());
  EXPECT_THAT(C, ElementsAre(z(0, -1), z(0), z(2), z(1, -1)));

  floats M{1, 2, 3, 2};
  floats b{5, 7};  // M' (1, 2)
  std::vector<int> pivots(2);
  int info = 9;
  const auto factors = sm::matrix(M.data(), 2, 2);
  ASSERT_TRUE(sm::getrf(on_host{}, factors, pivots.data(), &info).ok());
  ASSERT_TRUE(sm::getrs(on_host{}, sm::transposed(factors), sm::transposed(sm::vector(pivots.data(), 2)),
                        sm::vector(b.data(), 2))
                  .ok());
  EXPECT_THAT(b, ElementsAre(1, 2));
}

TEST(RunTimeSizes, AreCheckedAsTheHeadersCheckThem) {
  floats A(8);
  int info = 0;
  const auto wide = sm::batch(sm::matrix(A.data(), 1, 2), 1);
  EXPECT_STREQ(sm::potrf(sm::device{}, wide, &info).message(), "potrf: A is 1 x 2, but must be 1 x 1.");
  EXPECT_STREQ(sm::gemm(sm::device{}, 1.0F, wide, wide, 0.0F, wide).message(), "gemm: B is 1 x 2, but must be 2 x 2.");
  EXPECT_STREQ(sm::inverse(sm::device{}, sm::matrix(A.data(), 2, 2), sm::matrix(A.data(), 2, 2), nullptr).message(),
               "inverse: info is a null pointer.");
  EXPECT_TRUE(sm::potrf(sm::device{}, sm::batch(sm::matrix(A.data(), 2, 2), 0), nullptr).ok());
  EXPECT_THAT(sm::potrf(sm::explainer{}, sm::matrix(A.data(), 2, 2), &info).message(), HasSubstr("text is a null"));
}

TEST(RunTimeSizes, SayThatSpecialisationIsOffOrThatThereIsNoCuda) {
  float A = 1;
  int info = 0;
  std::string text;
  sm::set_specialization(false);
  const sm::status verdict = sm::potrf(sm::explainer{&text}, sm::matrix(&A, 1, 1), &info);
  sm::set_specialization(true);
  if (rt::has_gpu_support()) {
    EXPECT_THAT(text, StartsWith("potrf, float, 1 x 1, few problems\n  kernel: general, precompiled\n"));
    EXPECT_THAT(text, HasSubstr("Specialisation is off."));
  } else {
    EXPECT_STREQ(verdict.message(), "potrf: this libsmalti was built without CUDA.");
  }
}

}  // namespace
