/* A program for the legacy cuBLAS API, in C that is also C++. It is built unchanged against cuBLAS and against Smalti.
   It checks its own answers, and prints nothing that depends on rounding. */
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "cublas.h"

#define N 96
#define BLOCK 40
#define AT(A, i, j) ((A) + (i) + (j)*N)

static int failures = 0;
static double host[N * N];

static void expect(const char* what, int holds) {
  printf("%-44s %s\n", what, holds ? "ok" : "WRONG");
  failures += !holds;
}

static void must(cublasStatus status) {
  if (status == CUBLAS_STATUS_SUCCESS) return;
  printf("unexpected status %d\n", (int)status);
  exit(EXIT_FAILURE);
}

static void* upload(int count, int size, const void* values) {
  void* device = NULL;
  must(cublasAlloc(count, size, &device));
  must(cublasSetVector(count, size, values, 1, device, 1));
  return device;
}

/* Factors A by blocks with partial pivoting, and solves A x = b for the b that makes x all ones. */
static void solve_by_lu(void) {
  double b[N] = {0}, pivot, error = 0, *A, *x;
  unsigned seed = 1;
  int i, j, k;
  for (i = 0; i < N * N; ++i) {
    seed = seed * 1664525U + 1013904223U;
    host[i] = (seed >> 8) / 16777216.0 - 0.5;
    b[i % N] += host[i];
  }
  must(cublasAlloc(N * N, sizeof(double), (void**)&A));
  must(cublasSetMatrix(N, N, sizeof(double), host, N, A, N));
  x = (double*)upload(N, sizeof(double), b);

  for (k = 0; k < N; k += BLOCK) {
    const int end = k + BLOCK < N ? k + BLOCK : N;
    for (j = k; j < end && j < N - 1; ++j) {
      const int row = j + cublasIdamax(N - j, AT(A, j, j), 1) - 1;
      if (row != j) cublasDswap(N, AT(A, j, 0), N, AT(A, row, 0), N);
      if (row != j) cublasDswap(1, x + j, 1, x + row, 1);
      must(cublasGetVector(1, sizeof(double), AT(A, j, j), 1, &pivot, 1));
      cublasDscal(N - j - 1, 1 / pivot, AT(A, j + 1, j), 1);
      cublasDger(N - j - 1, end - j - 1, -1, AT(A, j + 1, j), 1, AT(A, j, j + 1), N, AT(A, j + 1, j + 1), N);
    }
    if (end == N) break;
    cublasDtrsm('L', 'L', 'N', 'U', end - k, N - end, 1, AT(A, k, k), N, AT(A, k, end), N);
    cublasDgemm('n', 'n', N - end, N - end, end - k, -1, AT(A, end, k), N, AT(A, k, end), N, 1, AT(A, end, end), N);
  }
  cublasDtrsv('L', 'N', 'U', N, A, N, x, 1);
  cublasDtrsv('U', 'N', 'N', N, A, N, x, 1);
  must(cublasGetError());
  must(cublasGetVector(N, sizeof(double), x, 1, b, 1));
  for (i = 0; i < N; ++i) error += fabs(b[i] - 1);
  expect("LU solves a dense system", error < 1e-8);
  must(cublasFree(A));
  must(cublasFree(x));
}

/* Conjugate gradients on a tridiagonal matrix in band storage, all on one stream. */
static void solve_by_cg(cudaStream_t stream) {
  float band[2 * N], b[N], zeros[N] = {0}, rho, error = 0, *A, *x, *r, *p, *q;
  int i;
  for (i = 0; i < N; ++i) {
    band[2 * i] = 4;
    band[2 * i + 1] = -1;
    b[i] = i == 0 || i == N - 1 ? 3.0F : 2.0F;
  }
  A = (float*)upload(2 * N, sizeof(float), band);
  x = (float*)upload(N, sizeof(float), zeros);
  r = (float*)upload(N, sizeof(float), zeros);
  p = (float*)upload(N, sizeof(float), zeros);
  q = (float*)upload(N, sizeof(float), zeros);

  must(cublasSetKernelStream(stream));
  must(cublasSetVectorAsync(N, sizeof(float), b, 1, r, 1, stream));
  cublasScopy(N, r, 1, p, 1);
  rho = cublasSdot(N, r, 1, r, 1);
  for (i = 0; i < 40 && cublasSnrm2(N, r, 1) > 1e-5F; ++i) {
    const float previous = rho;
    float alpha;
    cublasSsbmv('L', N, 1, 1, A, 2, p, 1, 0, q, 1);
    alpha = rho / cublasSdot(N, p, 1, q, 1);
    cublasSaxpy(N, alpha, p, 1, x, 1);
    cublasSaxpy(N, -alpha, q, 1, r, 1);
    rho = cublasSdot(N, r, 1, r, 1);
    cublasSscal(N, rho / previous, p, 1);
    cublasSaxpy(N, 1, r, 1, p, 1);
  }
  must(cublasGetVectorAsync(N, sizeof(float), x, 1, b, 1, stream));
  expect("CG converges", i < 40 && fabs(cublasSasum(N, x, 1) - N) < 1e-2); /* The sum waits for the stream. */
  must(cublasSetKernelStream(0));
  must(cublasGetError());
  for (i = 0; i < N; ++i) error += fabsf(b[i] - 1);
  expect("CG solves a banded system on a stream", error < 1e-3F);
  must(cublasFree(A));
  must(cublasFree(x));
  must(cublasFree(r));
  must(cublasFree(p));
  must(cublasFree(q));
}

/* Prints four small integers from the device, and compares them. */
static void show(const char* what, const void* device, float a, float b, float c, float d) {
  char line[80];
  float v[4];
  must(cublasGetError());
  must(cublasGetMatrix(2, 2, sizeof(float), device, 2, v, 2));
  sprintf(line, "%-12s %g %g %g %g", what, v[0] + 0.0, v[1] + 0.0, v[2] + 0.0, v[3] + 0.0);
  expect(line, v[0] == a && v[1] == b && v[2] == c && v[3] == d);
}

static void tour_real(void) {
  const float values[] = {1, 2, 3, 4, 1, -1, 2, 0, 0, 0, 0, 0}, param[] = {0, 0, -1, 2, 0};
  float* const A = (float*)upload(12, sizeof(float), values);
  float *const B = A + 4, *const C = A + 8;
  float a = 3, b = 4, c, s, d1 = 1, d2 = 1, x1 = 2, H[5] = {0};
  const float y1 = 1;

  expect("isamax and isamin count from 1", cublasIsamax(4, A, 1) == 4 && cublasIsamin(4, B, 1) == 4);
  cublasSrotg(&a, &b, &c, &s);
  expect("srotg works on the host", fabs(a - 5) + fabs(c - 0.6) + fabs(s - 0.8) < 1e-5);
  cublasSrotmg(&d1, &d2, &x1, &y1, H);
  expect("srotmg works on the host", H[0] == 0 && fabs(H[2] + 0.5) + fabs(H[3] - 0.5) + fabs(x1 - 2.5) < 1e-5);

  cublasScopy(4, A, -1, C, 1);
  show("scopy", C, 4, 3, 2, 1);
  cublasSrot(2, C, 1, C + 2, 1, 0, 1);
  show("srot", C, 2, 1, -4, -3);
  cublasSrotm(2, C, 1, C + 2, 1, param);
  show("srotm", C, -6, -5, -6, -4);
  cublasSgemv('T', 2, 2, 1, A, 2, B, 1, 0, C, 2);
  show("sgemv", C, -1, -5, -1, -4);
  cublasSspr('U', 2, 2, B, 1, C);
  show("sspr", C, 1, -7, 1, -4);
  cublasStpmv('L', 'N', 'N', 2, A, C, 1);
  show("stpmv", C, 1, -19, 1, -4);
  cublasSsymm('R', 'U', 2, 2, 1, A, 2, B, 2, 0, C, 2);
  show("ssymm", C, 7, -1, 11, -3);
  cublasSsyrk('L', 'T', 2, 2, 1, A, 2, 1, C, 2);
  show("ssyrk", C, 12, 10, 11, 22);
  cublasStrmm('L', 'U', 'N', 'U', 2, 2, 2, A, 2, B, 2);
  show("strmm", B, -4, -2, 4, 0);
  must(cublasFree(A));
}

static void tour_complex(void) {
  const cuComplex values[] = {{1, 2}, {3, -1}, {2, 0}, {0, 1}, {0, 0}, {0, 0}}, one = {1, 0}, i = {0, 1}, zero = {0, 0};
  const cuDoubleComplex wide[] = {{3, 4}, {0, 12}};
  cuComplex* const x = (cuComplex*)upload(6, sizeof(cuComplex), values);
  cuComplex *const y = x + 2, *const C = x + 4;
  cuDoubleComplex* const z = (cuDoubleComplex*)upload(2, sizeof(cuDoubleComplex), wide);
  const cuComplex plain = cublasCdotu(2, x, 1, y, 1);
  const cuDoubleComplex squared = cublasZdotc(2, z, 1, z, 1);

  expect("complex results come back by value", plain.x == 3 && plain.y == 7 && squared.x == 169 && squared.y == 0);
  expect("dznrm2 and dzasum", fabs(cublasDznrm2(2, z, 1) - 13) < 1e-12 && cublasDzasum(2, z, 1) == 19);
  cublasCgemm('C', 'N', 2, 1, 2, i, x, 2, y, 2, zero, C, 2);
  show("cgemm", C, 1, 1, 0, 5);
  cublasCgerc(2, 1, one, x, 1, y + 1, 1, C, 2);
  show("cgerc", C, 3, 0, -1, 2);
  cublasCherk('U', 'C', 1, 2, 2, x, 2, 1, C, 1);
  show("cherk", C, 33, 0, -1, 2);
  must(cublasFree(x));
  must(cublasFree(z));
}

static void make_mistakes(void) {
  const float values[] = {1, 2, 3, 4, 5, 6, 7, 8};
  float* const A = (float*)upload(8, sizeof(float), values);

  cublasSgemm('N', 'N', 2, 2, 2, 1, A, 1, A, 2, 0, A + 4, 2);
  expect("a short lda is an invalid value", cublasGetError() == CUBLAS_STATUS_INVALID_VALUE);
  expect("reading the error clears it", cublasGetError() == CUBLAS_STATUS_SUCCESS);
  expect("an empty sum is 0", cublasSasum(0, A, 1) == 0);
  show("untouched", A + 4, 5, 6, 7, 8);
  expect("a transfer returns its error", cublasSetVector(2, 0, values, 1, A, 1) == CUBLAS_STATUS_INVALID_VALUE);
  cublasGetError();
  cublasXerbla("MINE  ", 3);
  must(cublasFree(A));
}

/* It is long enough for the sum to need a workspace. */
static void* sum_many(void* what) {
  static float ones[1 << 16];
  const int32_t count = sizeof(ones) / sizeof(*ones);
  float* x;
  int i;
  for (i = 0; i < count; ++i) ones[i] = 1;
  x = (float*)upload(count, sizeof(float), ones);
  cublasSscal(count, 2, x, 1);
  expect((const char*)what, cublasSasum(count, x, 1) == 2 * count);
  must(cublasGetError());
  must(cublasFree(x));
  return NULL;
}

static void use_a_thread(void) {
  char what[] = "another thread needs no cublasInit";
  pthread_t thread;
  if (pthread_create(&thread, NULL, sum_many, what) != 0 || pthread_join(thread, NULL) != 0) expect(what, 0);
}

static void start_again(void) {
  char what[] = "a reset of the device does no harm";
  must(cublasShutdown());
#ifdef CUDART_VERSION
  cudaDeviceReset();
#endif
  must(cublasInit());
  sum_many(what);
}

int main(void) {
  cudaStream_t stream = 0;
#ifdef CUDART_VERSION
  if (cudaStreamCreate(&stream) != cudaSuccess) stream = 0;
#endif
  must(cublasInit());
  solve_by_lu();
  solve_by_cg(stream);
  tour_real();
  tour_complex();
  make_mistakes();
  use_a_thread();
  start_again();
  must(cublasShutdown());
  printf("%d failures\n", failures);
  return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
