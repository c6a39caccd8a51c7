// A bad host argument gives a status with a sentence, before anything is launched or written.
#include <cstdint>

#include "support/fixture.hpp"

namespace support {
namespace {

constexpr auto invalid_problem = sm::status_code::invalid_problem;
constexpr auto invalid_layout = sm::status_code::invalid_layout;
constexpr auto misaligned_operand = sm::status_code::misaligned_operand;

/// A batch of run-time size, whose fields a test can spoil.
template <class T>
struct described {
  T* data;
  int rows = 4, cols = 4, leading = 4, count = 3, stride = 16;

  auto view() const { return sm::matrix(data, rows, cols, leading); }
  auto matrices() const { return sm::batch(view(), count, stride); }
  auto triangles() const { return sm::batch(sm::lower(view()), count, stride); }
  auto vectors() const { return sm::batch(sm::vector(data, rows), count, stride); }
};

/// Sound arguments for every routine. A is the first operand, X the output, and B any other.
struct call {
  described<float> A, B, X;
  described<int> pivots;
  int* info;
  float* results;
};

enum used : unsigned {
  matrix_A = 1,
  written_A = 2,
  square_A = 4,
  uses_B = 8,
  uses_X = 16,
  uses_pivots = 32,
  uses_info = 64,
  uses_results = 128
};

struct routine_call {
  const char* name;
  unsigned uses;
  sm::status (*make)(const executor&, const call&);
};

#define ROUTINE_CALL(name, uses, ...)                                                                 \
  routine_call {                                                                                      \
#name, uses,                                                                                      \
        [](const executor& where,                                                                     \
           const call& c) { return run_on(where, [&](auto e) { return sm::name(e, __VA_ARGS__); }); } \
  }

std::vector<routine_call> routines() {
  constexpr unsigned solves = matrix_A | square_A | uses_X;
  return {
      ROUTINE_CALL(dot, uses_B | uses_results, c.A.vectors(), c.B.vectors(), c.results),
      ROUTINE_CALL(nrm2, uses_results, c.A.vectors(), c.results),
      ROUTINE_CALL(gemv, matrix_A | uses_B | uses_X, 1.0F, c.A.matrices(), c.B.vectors(), 0.0F, c.X.vectors()),
      ROUTINE_CALL(gemm, matrix_A | uses_B | uses_X, 1.0F, c.A.matrices(), c.B.matrices(), 0.0F, c.X.matrices()),
      ROUTINE_CALL(trsv, solves, c.A.triangles(), c.X.vectors()),
      ROUTINE_CALL(trsm, solves, 1.0F, c.A.triangles(), c.X.matrices()),
      ROUTINE_CALL(potrf, matrix_A | square_A | written_A | uses_info, c.A.matrices(), c.info),
      ROUTINE_CALL(potrs, solves, c.A.matrices(), c.X.matrices()),
      ROUTINE_CALL(posv, solves | written_A | uses_info, c.A.matrices(), c.X.matrices(), c.info),
      ROUTINE_CALL(getrf, matrix_A | written_A | uses_pivots | uses_info, c.A.matrices(), c.pivots.vectors(), c.info),
      ROUTINE_CALL(getrs, solves | uses_pivots, c.A.matrices(), c.pivots.vectors(), c.X.matrices()),
      ROUTINE_CALL(gesv, solves | written_A | uses_pivots | uses_info, c.A.matrices(), c.pivots.vectors(),
                   c.X.matrices(), c.info),
  };
}

template <class T>
void misalign(T*& p) {
  p = reinterpret_cast<T*>(reinterpret_cast<char*>(p) + 2);
}

struct mistake {
  const char* name;
  unsigned needs;
  sm::status_code code;
  void (*spoil)(call&);
};

std::vector<mistake> mistakes() {
  return {
      {"null A", 0, invalid_problem, [](call& c) { c.A.data = nullptr; }},
      {"null B", uses_B, invalid_problem, [](call& c) { c.B.data = nullptr; }},
      {"null output", uses_X, invalid_problem, [](call& c) { c.X.data = nullptr; }},
      {"null pivots", uses_pivots, invalid_problem, [](call& c) { c.pivots.data = nullptr; }},
      {"null info", uses_info, invalid_problem, [](call& c) { c.info = nullptr; }},
      {"null results", uses_results, invalid_problem, [](call& c) { c.results = nullptr; }},
      {"negative extents", 0, invalid_problem, [](call& c) { c.A.rows = c.B.rows = c.X.rows = c.pivots.rows = -1; }},
      {"negative counts", 0, invalid_problem, [](call& c) { c.A.count = c.B.count = c.X.count = c.pivots.count = -3; }},
      {"A not square", square_A, invalid_problem, [](call& c) { c.A.cols = 3; }},
      {"short B", uses_B, invalid_problem, [](call& c) { c.B.rows = 3; }},
      {"short output", uses_X, invalid_problem, [](call& c) { c.X.rows = 3; }},
      {"short pivots", uses_pivots, invalid_problem, [](call& c) { c.pivots.rows = 3; }},
      {"fewer B", uses_B, invalid_problem, [](call& c) { c.B.count = 2; }},
      {"fewer outputs", uses_X, invalid_problem, [](call& c) { c.X.count = 2; }},
      {"fewer pivots", uses_pivots, invalid_problem, [](call& c) { c.pivots.count = 2; }},
      {"small leading dimension", matrix_A, invalid_layout, [](call& c) { c.A.leading = 3; }},
      {"shared A", written_A, invalid_layout, [](call& c) { c.A.stride = 0; }},
      {"overlapping A", written_A, invalid_layout, [](call& c) { c.A.stride = 15; }},
      {"shared output", uses_X, invalid_layout, [](call& c) { c.X.stride = 0; }},
      {"overlapping outputs", uses_X, invalid_layout, [](call& c) { c.X.stride = 3; }},
      {"overlapping pivots", written_A | uses_pivots, invalid_layout, [](call& c) { c.pivots.stride = 3; }},
      {"misaligned A", 0, misaligned_operand, [](call& c) { misalign(c.A.data); }},
      {"misaligned output", uses_X, misaligned_operand, [](call& c) { misalign(c.X.data); }},
      {"misaligned pivots", uses_pivots, misaligned_operand, [](call& c) { misalign(c.pivots.data); }},
      {"misaligned info", uses_info, misaligned_operand, [](call& c) { misalign(c.info); }},
      {"misaligned results", uses_results, misaligned_operand, [](call& c) { misalign(c.results); }},
  };
}

struct workspace {
  explicit workspace(const executor& where) : reals(where, 256), integers(where, 128) {}

  call sound() const {
    float* p = reals.data();
    return {{p}, {p + 64}, {p + 128}, {integers.data()}, integers.data() + 64, p + 192};
  }
  bool untouched() const { return reals.untouched() && integers.untouched(); }

  buffer<float> reals;
  buffer<int> integers;
};

SMALTI_EXECUTOR_SUITE(Refusals);

TEST_P(Refusals, EveryRoutineRefusesEveryMistake) {
  for (const routine_call& tested : routines()) {
    const workspace memory(where());
    for (const mistake& wrong : mistakes()) {
      if ((wrong.needs & ~tested.uses) != 0) continue;
      call spoiled = memory.sound();
      wrong.spoil(spoiled);
      EXPECT_TRUE(refused(tested.make(where(), spoiled), wrong.code, tested.name)) << wrong.name;
      ASSERT_TRUE(memory.untouched()) << tested.name << " with " << wrong.name;
    }
    EXPECT_TRUE(succeeded(tested.make(where(), memory.sound()))) << tested.name;
  }
}

TEST_P(Refusals, EmptyBatchNeedsNoMemory) {
  call empty{{nullptr}, {nullptr}, {nullptr}, {nullptr}, nullptr, nullptr};
  empty.A.count = empty.B.count = empty.X.count = empty.pivots.count = 0;
  for (const routine_call& tested : routines()) EXPECT_TRUE(succeeded(tested.make(where(), empty))) << tested.name;
}

TEST_P(Refusals, OtherKindsOfBatch) {
  const workspace memory(where());
  const call c = memory.sound();
  const auto factor = [&](auto A) { return run_on(where(), [&](auto e) { return sm::potrf(e, A, c.info); }); };
  const auto by_pointers = [](float* const* pointers) { return sm::batch(sm::matrix(pointers, 4, 4), 3); };
  EXPECT_TRUE(refused(factor(sm::interleaved(c.A.view(), 3, 2)), invalid_layout));
  EXPECT_TRUE(refused(factor(sm::interleaved(c.A.view(), -1)), invalid_problem));
  EXPECT_TRUE(refused(factor(by_pointers(nullptr)), invalid_problem));
  EXPECT_TRUE(refused(factor(by_pointers(reinterpret_cast<float**>(c.A.data + 1))), misaligned_operand));
  // A plain view beside batches is shared, which an output cannot be.
  EXPECT_FALSE(run_on(where(), [&](auto e) { return sm::potrs(e, c.A.matrices(), c.X.view()); }).ok());
  EXPECT_TRUE(memory.untouched());
}

struct mark {
  static constexpr int max_threads = 128;
  int* flag;

  SMALTI_HOST_DEVICE void operator()() const { *flag = 1; }
};

TEST_P(Refusals, Launches) {
  const buffer<int> flag(where(), 1);
  const auto launch = [&](const sm::launch_config& config) { return run(where(), config, mark{flag.data()}); };
  constexpr auto not_supported = sm::status_code::not_supported;
  EXPECT_TRUE(refused(launch({-1, 1}), invalid_problem, "grid"));
  EXPECT_TRUE(refused(launch({1, 0}), invalid_problem, "block"));
  EXPECT_TRUE(refused(launch({{1, 65536}, 1}), not_supported, "65535"));
  EXPECT_TRUE(refused(launch({1, {1, 1, 65}}), not_supported, "64"));
  EXPECT_TRUE(refused(launch({1, {16, 9}}), not_supported, "128"));
  EXPECT_TRUE(refused(launch({1, 1, 4000000}), not_supported, "needs 4000000 bytes"));
  EXPECT_TRUE(refused(launch({1, 1, 4000000}), not_supported, "are available"));
  EXPECT_TRUE(succeeded(launch({0, 1})));
  EXPECT_TRUE(flag.untouched());
  EXPECT_TRUE(succeeded(launch({1, 1, 60000})));  // More than a kernel gets without asking
  EXPECT_EQ(flag.read()[0], 1);
}

}  // namespace
}  // namespace support
