#include "bench/gpu/peers.hpp"

#include "bench/gpu/peers/products.hpp"
#include "bench/gpu/peers/solvers.hpp"
#include "bench/gpu/peers/spectral.hpp"

namespace bench {
namespace {

template <class T>
struct peer {
  std::vector<std::string_view> ops;
  const char* name;
  prepared_call (*prepare)(const vendor_batch<T>&);
  int above = 0;  // Another peer serves the sizes up to this one.
};

template <class T>
std::vector<peer<T>> table() {
  using namespace vendor;
  constexpr const char* by_gemm = "cuBLAS gemmStridedBatched";
  constexpr const char* by_gemv = "cuBLAS gemvStridedBatched";
  constexpr bool is_real = !is_complex(scalar_of<T>);
  return {
      {{"dot"}, by_gemv, dot_by_gemv<T, false>},
      {{"dot"}, by_gemm, dot_by_gemm<T, false>},
      {{"dotc"}, by_gemv, dot_by_gemv<T, true>},
      {{"dotc"}, by_gemm, dot_by_gemm<T, true>},
      {{"gemv", "symv"}, by_gemv, gemv<T>},
      {{"gemv", "symv", "gemm", "symm"}, by_gemm, gemm<T>},
      {{"ger"}, by_gemm, ger<T>},
      {{"syr"}, by_gemm, rank_k<T, 1>},
      {{"syrk"}, by_gemm, rank_k<T, 0>},
      {{"syr2"}, "cuBLAS gemmStridedBatched twice", rank_2k<T, 1>},
      {{"syr2k"}, "cuBLAS gemmStridedBatched twice", rank_2k<T, 0>},
      {{"trmv"}, by_gemv, out_of_place<T, gemv<T>>},
      {{"trmv", "trmm"}, by_gemm, out_of_place<T, gemm<T>>},
      {{"trsv", "trsm"}, "cuBLAS trsmBatched", trsm<T>},
      {{"potrf"}, "cuSOLVER potrfBatched", potrf<T>},
      {{"potrs"}, "cuSOLVER potrsBatched", potrs<T>},
      {{"posv"}, "cuSOLVER potrfBatched+potrsBatched", posv<T>},
      {{"getrf", "getrf_unpivoted"}, "cuBLAS getrfBatched", getrf<T>},
      {{"getrs", "getrs_unpivoted"}, "cuBLAS getrsBatched", getrs<T>},
      {{"gesv", "gesv_unpivoted"}, "cuBLAS getrfBatched+getrsBatched", gesv<T>},
      {{"inverse"}, "cuBLAS matinvBatched", matinv<T>},
      {{"inverse"}, "cuBLAS getrfBatched+getriBatched", getrf_getri<T>},
      {{"geqrf"}, "cuBLAS geqrfBatched", geqrf<T>},
      {{"gels"}, "cuBLAS gelsBatched", gels<T>},
      {{"syev", "eig2", "eig3"}, is_real ? "cuSOLVER syevjBatched" : "cuSOLVER heevjBatched", syevj<T>},
      {{"syev", "eig2", "eig3"}, "cuSOLVER XsyevBatched", xsyev<T>},
      {{"gesvd", "svd2", "svd3"}, "cuSOLVER gesvdjBatched", gesvdj<T>},
      {{"gesvd"}, "cuSOLVER gesvdaStridedBatched", gesvda<T>, largest_for_jacobi},
  };
}

template <class T>
std::vector<contender> contenders(const job& work, vendor_state* state) {
  const int size = *std::max_element(work.size.begin(), work.size.end());
  std::vector<contender> found;
  for (const peer<T>& each : table<T>()) {
    if (size <= each.above || std::count(each.ops.begin(), each.ops.end(), work.op->name) == 0) continue;
    found.push_back({each.name, [prepare = each.prepare, state](const device_batch& x) {
                       return prepare({x, state});
                     }});
  }
  return found;
}

}  // namespace

peers::peers() : state_(std::make_unique<vendor_state>()) {
  // Every fast path that keeps the precision, so no TF32
  require(cublasSetMathMode(state_->blas.get(), CUBLAS_DEFAULT_MATH));
}

peers::~peers() = default;

std::vector<contender> peers::of(const job& work) {
  constexpr std::array by_type = {contenders<float>, contenders<double>, contenders<cuComplex>,
                                  contenders<cuDoubleComplex>};
  return by_type[static_cast<std::size_t>(work.type)](work, state_.get());
}

}  // namespace bench
