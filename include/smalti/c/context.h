// The C API's context, memory and transfers. Each host thread has a context of its own.
#pragma once

#include <smalti/c/types.h>

/// Starts the calling thread's context, on the executor that SMALTI_EXECUTOR names: gpu or sim. The default is the GPU
/// if there is one. It starts with no error. A second call changes nothing.
SMALTI_DETAIL_API smalti_status smalti_init(void);

/// The same, and until this thread calls smalti_shutdown, any other starts its own context by its first call.
SMALTI_DETAIL_API smalti_status smalti_init_all_threads(void);

/// Ends the calling thread's context. Memory from smalti_alloc stays.
SMALTI_DETAIL_API smalti_status smalti_shutdown(void);

/// The thread's last error, which this call clears.
SMALTI_DETAIL_API smalti_status smalti_get_error(void);

/// The sentence of the thread's last failure. It stays until the next one.
SMALTI_DETAIL_API const char* smalti_get_error_message(void);

/// A status as it is spelt in a program, and in words.
SMALTI_DETAIL_API const char* smalti_get_status_name(smalti_status status);
SMALTI_DETAIL_API const char* smalti_get_status_string(smalti_status status);

/// Prints that a routine's argument is not valid, for a wrapper that makes checks of its own. It needs no context.
SMALTI_DETAIL_API void smalti_xerbla(const char* routine, int argument);

/// "gpu" or "sim", or null before smalti_init.
SMALTI_DETAIL_API const char* smalti_get_executor(void);

/// 10000 * major + 100 * minor + patch. It needs no context.
SMALTI_DETAIL_API smalti_status smalti_get_version(int* version);

/// Names the stream of the thread's later BLAS calls. The simulator ignores streams, and finishes every call at once.
SMALTI_DETAIL_API smalti_status smalti_set_kernel_stream(smalti_stream stream);

/// Device memory for n > 0 elements. Running out of it is returned, but does not become the thread's error.
SMALTI_DETAIL_API smalti_status smalti_alloc(int n, int element_size, void** device_pointer);
SMALTI_DETAIL_API smalti_status smalti_free(void* device_pointer);

/// y = x and B = A. `set` copies to the device, and `get` from it. Increments are positive. These go through the
/// default stream, and wait for it.
SMALTI_DETAIL_API smalti_status smalti_set_vector(int n, int element_size, const void* x, int incx, void* y, int incy);
SMALTI_DETAIL_API smalti_status smalti_get_vector(int n, int element_size, const void* x, int incx, void* y, int incy);
SMALTI_DETAIL_API smalti_status smalti_set_matrix(int rows, int cols, int element_size, const void* A, int lda, void* B,
                                                  int ldb);
SMALTI_DETAIL_API smalti_status smalti_get_matrix(int rows, int cols, int element_size, const void* A, int lda, void* B,
                                                  int ldb);

/// The same, queued on a stream.
SMALTI_DETAIL_API smalti_status smalti_set_vector_async(int n, int element_size, const void* x, int incx, void* y,
                                                        int incy, smalti_stream stream);
SMALTI_DETAIL_API smalti_status smalti_get_vector_async(int n, int element_size, const void* x, int incx, void* y,
                                                        int incy, smalti_stream stream);
SMALTI_DETAIL_API smalti_status smalti_set_matrix_async(int rows, int cols, int element_size, const void* A, int lda,
                                                        void* B, int ldb, smalti_stream stream);
SMALTI_DETAIL_API smalti_status smalti_get_matrix_async(int rows, int cols, int element_size, const void* A, int lda,
                                                        void* B, int ldb, smalti_stream stream);
