// libsmalti's batched calls on a GPU, from a file that g++ builds.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime_api.h>
#include <gmock/gmock.h>

#include <thread>

#include <smalti/host/cholesky.hpp>
#include <smalti/host/products.hpp>

#include "needs_gpu.hpp"
#include "static_calls.hpp"
#include "trial.hpp"

namespace {

using namespace batched;
namespace sm = smalti;
using rt::scalar_type;
using testing::HasSubstr;

memory managed(std::size_t bytes) {
  void* data = nullptr;
  EXPECT_EQ(cudaMallocManaged(&data, bytes), cudaSuccess);
  return {static_cast<unsigned char*>(data), cudaFree};
}

template <class T>
using shared_array = std::shared_ptr<T[]>;  // NOLINT(modernize-avoid-c-arrays)

/// An array that both sides can reach, whose element i is value(i).
template <class T, class Value>
shared_array<T> filled(int count, Value value) {
  const memory bytes = managed(count * sizeof(T));
  T* const data = reinterpret_cast<T*>(bytes.get());
  for (int i = 0; i < count; ++i) data[i] = static_cast<T>(value(i));
  return {bytes, data};
}

class BatchedOnGpu : public needs_gpu {
 protected:
  void SetUp() override {
    needs_gpu::SetUp();
    sm::set_specialization(true);
  }

  static void expect_right(const setting& chosen, const char* kernel, const char* reason = "") {
    const trial test(chosen, managed);
    std::string text;
    EXPECT_STREQ(rt::explain_on_gpu(test.call(), text).message(), "Success.") << chosen.name();
    EXPECT_THAT(text, HasSubstr(std::string("kernel: ") + kernel)) << chosen.name();
    EXPECT_THAT(text, HasSubstr(reason)) << chosen.name();
    EXPECT_STREQ(rt::run_on_gpu(test.call(), nullptr).message(), "Success.") << chosen.name();
    ASSERT_EQ(cudaDeviceSynchronize(), cudaSuccess) << chosen.name();
    EXPECT_EQ(test.faults(), "") << chosen.name() << '\n' << text;
  }
};

class EachOperationOnGpu : public BatchedOnGpu, public testing::WithParamInterface<operation> {
 protected:
  static scalar_type widest() {
    return rt::has_complex_form(GetParam()) ? scalar_type::complex128 : scalar_type::float64;
  }
};

TEST_P(EachOperationOnGpu, IsRightInTheGeneralKernel) {
  sm::set_specialization(false);
  for (const scalar_type type :
       {scalar_type::float32, scalar_type::float64, scalar_type::complex64, scalar_type::complex128}) {
    if (type >= scalar_type::complex64 && !rt::has_complex_form(GetParam())) continue;
    for (const int n : {1, 5, 29})
      expect_right({GetParam(), type, n, style::mixed, static_cast<unsigned>(n)}, "general");
  }
  expect_right({GetParam(), widest(), 80, style::numpy}, GetParam() == operation::gemm ? "device-wide" : "general");
}

TEST_P(EachOperationOnGpu, IsRightInItsSpecialisedKernel) {
  expect_right({GetParam(), scalar_type::float32, 4, style::packed}, "specialised");
  expect_right({GetParam(), scalar_type::float32, 32, style::numpy}, "specialised");
  expect_right({GetParam(), widest(), 3, style::mixed, 7, sm::regime::few}, "specialised");
}

INSTANTIATE_TEST_SUITE_P(Batched, EachOperationOnGpu, testing::ValuesIn(operations_in(scalar_type::float32)),
                         [](const auto& each) { return name_for(each.param); });

TEST_F(BatchedOnGpu, PivotedQrIsRightWithMoreLanesThanItsPlan) {
  for (const setting& chosen : {setting{operation::gelsy, scalar_type::float64, 12, style::mixed},
                                {operation::gelsy, scalar_type::float32, 48, style::packed},
                                {operation::geqp3, scalar_type::float32, 96, style::numpy}}) {
    expect_right(chosen, "specialised", "more lanes");
  }
}

TEST_F(BatchedOnGpu, LargeShapesTakeTheirOwnKernels) {
  expect_right({operation::gemm, scalar_type::float32, 100, style::numpy}, "specialised");
  expect_right({operation::gemv, scalar_type::float32, 520, style::numpy}, "specialised");
  expect_right({operation::posv, scalar_type::float64, 260, style::numpy}, "specialised");
  expect_right({operation::gels, scalar_type::complex128, 96, style::numpy}, "specialised");
  expect_right({operation::posv, scalar_type::complex64, 62, style::numpy}, "specialised");
  expect_right({operation::potri, scalar_type::float32, 70, style::numpy}, "specialised");
  expect_right({operation::trmm, scalar_type::float32, 128, style::packed}, "specialised");
  expect_right({operation::trmm, scalar_type::float64, 70, style::numpy}, "specialised");
  for (unsigned seed = 0; seed < 4; ++seed) {
    expect_right({operation::trmm, scalar_type::float64, 101, style::mixed, seed}, "specialised");
  }
  for (unsigned seed = 0; seed < 12; ++seed) {
    expect_right({operation::gemm, static_cast<scalar_type>(seed % 4), 131, style::mixed, seed}, "device-wide");
  }
}

/// Small integers, whose sums every type holds exactly. A count of 0 asks for plain views.
template <class T>
void expect_exact_products(int n, int count) {
  const int items = std::max(count, 1);
  const auto A = filled<T>(items * n * n, [](int i) { return static_cast<float>(i % 3 - 1); });
  const auto B = filled<T>(n * n, [](int i) { return static_cast<float>(i % 7 % 2); });
  const auto C = filled<T>(items * n * n, [](int /*i*/) { return 1.0F; });
  const auto left = sm::matrix<sm::layout::row_major>(A.get(), n, n);
  const auto right = sm::matrix(B.get(), n, n);
  const auto result = sm::matrix<sm::layout::row_major>(C.get(), n, n);
  const sm::status verdict =
      count == 0 ? sm::gemm(sm::device{}, 1, left, right, 2, result)
                 : sm::gemm(sm::device{}, 1, sm::batch(left, count), right, 2, sm::batch(result, count));
  ASSERT_STREQ(verdict.message(), "Success.");
  ASSERT_EQ(cudaDeviceSynchronize(), cudaSuccess);
  for (int cell = 0; cell < items * n * n; ++cell) {
    float sum = 2;
    for (int k = 0; k < n; ++k)
      sum += static_cast<float>(A[cell / n * n + k]) * static_cast<float>(B[cell % n * n + k]);
    ASSERT_EQ(static_cast<float>(C[cell]), sum) << n << ", element " << cell;
  }
}

TEST_F(BatchedOnGpu, MultipliesNarrowTypesAndPlainViews) {
  for (const int n : {5, 136}) {
    for (const int count : {0, 3}) {
      expect_exact_products<__half>(n, count);
      expect_exact_products<__nv_bfloat16>(n, count);
      expect_exact_products<float>(n, count);
    }
  }
}

/// Systems of the static order, and the bits of their solutions.
struct systems {
  static constexpr int n = static_order;

  int count;
  shared_array<float> A =
      filled<float>(count * n * n, [](int i) { return i % (n * n) % (n + 1) == 0 ? 3 : 1.0 / (3 + i % 11); });
  shared_array<float> b = filled<float>(count * n, [](int i) { return i % 5; });
  shared_array<int> info = filled<int>(count, [](int /*i*/) { return 9; });

  sm::status solve(cudaStream_t stream = nullptr) const {
    return sm::posv(sm::device{stream}, sm::batch(sm::matrix(A.get(), n, n), count),
                    sm::batch(sm::vector(b.get(), n), count), info.get());
  }

  std::vector<float> after(const sm::status& verdict) const {
    EXPECT_STREQ(verdict.message(), "Success.");
    EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
    EXPECT_EQ(std::count(info.get(), info.get() + count, 0), count);
    return {b.get(), b.get() + count * n};
  }

  std::vector<float> by_nvcc(bool is_static) const {
    return after(posv_by_nvcc(is_static, A.get(), b.get(), info.get(), count));
  }
  std::vector<float> by_library() const { return after(solve()); }
};

TEST_F(BatchedOnGpu, GivesTheBitsOfTheStaticCallFromEitherCompiler) {
  for (const int count : {1, 33, 65536}) {
    const std::vector<float> expected = systems{count}.by_nvcc(true);
    sm::set_specialization(true);
    EXPECT_TRUE(systems{count}.by_library() == expected) << count;
    EXPECT_TRUE(systems{count}.by_nvcc(false) == expected) << count;
    sm::set_specialization(false);
    EXPECT_THAT(systems{count}.by_library(), testing::Pointwise(testing::FloatNear(1e-5F), expected));
  }
}

// If it had kernels of its own, the linker would choose between two definitions of one call.
TEST(FilesBuiltByNvcc, TakeGroupsToTheLibraryToo) {
  if (rt::has_gpu_support()) GTEST_SKIP() << "Only a libsmalti with no kernels shows that it was asked.";
  std::vector<float> A(40 * 40);
  for (const int n : {2, 40}) {
    EXPECT_STREQ(square_group_by_nvcc(A.data(), n).message(), "gemm: this libsmalti was built without CUDA.");
  }
}

TEST_F(BatchedOnGpu, AFirstCallMayBeCaptured) {
  for (const bool specialises : {true, false}) {
    sm::set_specialization(specialises);
    const trial test({operation::posv, scalar_type::float32, 250, style::numpy},
                     managed);  // It needs global workspace.
    cudaStream_t stream = nullptr;
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t replay = nullptr;
    ASSERT_EQ(cudaStreamCreate(&stream), cudaSuccess);
    ASSERT_EQ(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal), cudaSuccess);
    EXPECT_STREQ(rt::run_on_gpu(test.call(), stream).message(), "Success.");
    ASSERT_EQ(cudaStreamEndCapture(stream, &graph), cudaSuccess);
    ASSERT_EQ(cudaGraphInstantiate(&replay, graph, 0), cudaSuccess);
    ASSERT_EQ(cudaGraphLaunch(replay, nullptr), cudaSuccess);
    ASSERT_EQ(cudaDeviceSynchronize(), cudaSuccess);
    EXPECT_EQ(test.faults(), "");
    cudaGraphExecDestroy(replay);
    cudaGraphDestroy(graph);
    cudaStreamDestroy(stream);
  }
}

// A kernel may start before the last has ended. Each product here adds 1 to the entry above the diagonal.
TEST_F(BatchedOnGpu, ACallSeesTheResultsOfTheOneBefore) {
  constexpr int products = 200;
  for (const int count : {1, 5000}) {
    const auto shear = filled<float>(4, [](int i) { return i != 1; });
    auto from = filled<float>(4 * count, [](int i) { return i % 4 == 0 || i % 4 == 3; });
    auto to = filled<float>(4 * count, [](int) { return -1; });
    for (int step = 0; step < products; ++step, from.swap(to)) {
      ASSERT_TRUE(sm::gemm(sm::device{}, 1.0F, sm::batch(sm::matrix(shear.get(), 2, 2), count, 0),
                           sm::batch(sm::matrix(from.get(), 2, 2), count), 0.0F,
                           sm::batch(sm::matrix(to.get(), 2, 2), count))
                      .ok());
    }
    ASSERT_EQ(cudaDeviceSynchronize(), cudaSuccess);
    for (int item = 0; item < count; ++item) {
      ASSERT_THAT(std::vector(from.get() + 4 * item, from.get() + 4 * item + 4),
                  testing::ElementsAre(1, 0, products, 1));
    }
  }
}

TEST_F(BatchedOnGpu, ThreadsMayMakeTheirFirstCallTogether) {
  const std::vector<systems> all{{300}, {300}, {300}, {300}};
  std::vector<sm::status> verdicts(all.size());
  std::vector<std::thread> threads;
  for (std::size_t t = 0; t < all.size(); ++t) threads.emplace_back([&, t] { verdicts[t] = all[t].solve(); });
  for (std::thread& each : threads) each.join();
  const std::vector<float> expected = systems{300}.by_nvcc(true);
  for (std::size_t t = 0; t < all.size(); ++t) EXPECT_TRUE(all[t].after(verdicts[t]) == expected);
}

}  // namespace
