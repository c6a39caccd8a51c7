// Describes a batch of matrices to Hopper's TMA. Needs nvcc.
#pragma once

#include <cuda.h>

#include <smalti/arch/tma.hpp>
#include <smalti/host/device.hpp>

namespace smalti::detail {

/// Lines of adjacent elements. The address and both strides are multiples of arch::tensor_alignment.
struct tensor_layout {
  const void* data;
  int element_bytes;  // 1, 2 or 4
  index_t length, lines, items;
  index_t line_stride, item_stride;  // In bytes, from 0 to below 2^40
  bool rounds_to_tf32 = false;       // As it loads. The tensor cores themselves would truncate.
};

/// The runtime finds the driver's function, so a program need not link the driver.
inline auto tensor_map_encoder() {
  static void* const found = [] {
    void* address = nullptr;
    cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &address, 12000, cudaEnableDefault);
    return address;
  }();
  return reinterpret_cast<decltype(&cuTensorMapEncodeTiled)>(found);
}

/// Sets `map` for swizzled boxes of `box_lines` lines of arch::line_bytes. The thread must have used the GPU before.
inline status encode(arch::tensor_map& map, const tensor_layout& tensor, int box_lines) {
  static_assert(sizeof(map) == sizeof(CUtensorMap));
  if (tensor_map_encoder() == nullptr) return {status_code::cuda_error, "gemm: this driver cannot make tensor maps."};
  const auto as_unsigned = [](index_t value) { return static_cast<cuuint64_t>(value); };
  const cuuint64_t extents[] = {as_unsigned(tensor.length), as_unsigned(tensor.lines), as_unsigned(tensor.items)};
  // A stride that is never taken may be any number.
  const cuuint64_t strides[] = {as_unsigned(tensor.lines > 1 ? tensor.line_stride : 0),
                                as_unsigned(tensor.items > 1 ? tensor.item_stride : 0)};
  const cuuint32_t box[] = {static_cast<cuuint32_t>(arch::line_bytes / tensor.element_bytes),
                            static_cast<cuuint32_t>(box_lines), 1};
  const cuuint32_t steps[] = {1, 1, 1};
  const CUtensorMapDataType type = tensor.rounds_to_tf32       ? CU_TENSOR_MAP_DATA_TYPE_TFLOAT32
                                   : tensor.element_bytes == 4 ? CU_TENSOR_MAP_DATA_TYPE_UINT32
                                   : tensor.element_bytes == 2 ? CU_TENSOR_MAP_DATA_TYPE_UINT16
                                                               : CU_TENSOR_MAP_DATA_TYPE_UINT8;
  CUtensorMap encoded;
  const CUresult result = tensor_map_encoder()(&encoded, type, 3, const_cast<void*>(tensor.data), extents, strides, box,
                                               steps, CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_128B,
                                               CU_TENSOR_MAP_L2_PROMOTION_L2_256B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
  if (result != CUDA_SUCCESS) {
    return {status_code::cuda_error,
            "gemm: the driver refused a tensor map, with error " + std::to_string(result) + "."};
  }
  memcpy(&map, &encoded, sizeof(map));
  return {};
}

}  // namespace smalti::detail
