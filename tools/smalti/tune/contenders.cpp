#include "tune/contenders.hpp"

#include <cmath>
#include <smalti/scope/crew.hpp>
#include <smalti/tuning/advisor.hpp>

namespace tune {
namespace {

namespace lib = smalti::detail;
using lib::relaying;
using lib::staging;

constexpr int warp = lib::arch::warp_size;
constexpr int largest_in_shared_memory = 64;

bool same(batch_plan x, batch_plan y) { return print_plan(x) == print_plan(y); }

/// The plan on a team of so many members, in the shape that suits the routine.
batch_plan with_members(const cell& where, batch_plan plan, int members) {
  const family kind = where.routine->kind;
  const bool may_span_warps = kind != family::vector && kind != family::substitution;
  members = std::clamp(members, 1, kind == family::tiny ? 1 : may_span_warps ? lib::largest_team : warp);
  lib::placement grid{std::min(members, warp), std::max(members / warp, 1)};
  if (kind == family::product || kind == family::cholesky) grid = lib::square_grid(members);
  if (kind == family::lu) grid = lib::grid_for(lib::workload_of(where.problem(), lib::method::pivoted_lu), members);
  return {grid.rows,
          grid.cols,
          std::max(plan.threads, members),
          plan.staged,
          std::min(plan.min_blocks, 1),
          members > 1 ? plan.relays : relaying::none};
}

batch_plan with_threads(batch_plan plan, int threads) {
  return {plan.rows, plan.cols, std::clamp(threads, warp, 256), plan.staged, std::min(plan.min_blocks, 1), plan.relays};
}

batch_plan restaged(batch_plan plan) {
  plan.staged = plan.staged == staging::none ? staging::all : staging::none;
  return plan;
}

/// Only the routines that pivot have a use for relays.
batch_plan rerelayed(const cell& where, batch_plan plan) {
  const bool in_crews = lib::works_in_crews(where.routine->op);
  if (plan.rows == 1 || (!in_crews && where.routine->kind != family::lu)) return plan;
  plan.relays = plan.relays != relaying::none ? relaying::none : in_crews ? relaying::triangles : relaying::lines;
  if (plan.relays == relaying::triangles) plan.staged = staging::none;
  return plan;
}

/// A few problems take the time of one. So each gets a wide team and all the registers it wants, and few share a block.
batch_plan for_latency(const cell& where, batch_plan usual) {
  const int n = where.size;
  if (n <= 4) return {usual.rows, usual.cols, 64};  // The launch is most of their time.
  const family kind = where.routine->kind;
  const bool factors = kind == family::cholesky || kind == family::lu;
  const int most_for_lanes = kind == family::lu || lib::works_in_crews(where.routine->op) ? 8 : 12;
  const int most_for_warp = kind == family::lu ? 32 : 48;
  const int members = factors                   ? (n <= most_for_lanes  ? 8
                                                   : n <= most_for_warp ? warp
                                                   : n <= 48            ? 64
                                                                        : 128)
                      : kind == family::product ? lib::floor_power_of_two(n * n / 2)
                                                : lib::ceil_power_of_two(n);
  batch_plan plan = with_threads(with_members(where, usual, members), warp);
  plan.min_blocks = 1;
  // Only a routine that waits for memory at every step gains by staging.
  const bool waits = kind == family::substitution || where.routine->op == operation::ldlt;
  plan.staged = waits && plan.relays != relaying::triangles ? staging::all : staging::none;
  return plan;
}

/// The most promising first.
std::vector<batch_plan> neighbours_of(const cell& where) {
  batch_plan usual = lib::built_in_plan(where.problem(), lib::many_problems);
  if (usual.rows == 0) usual = with_members(where, {0, 0, warp, staging::inputs}, lib::largest_team / 2);
  const int members = usual.rows * usual.cols;
  const batch_plan quick = for_latency(where, usual);
  return {quick,
          with_members(where, usual, members * 2),
          restaged(usual),
          with_members(where, usual, members / 2),
          restaged(quick),
          with_members(where, quick, quick.rows * quick.cols * 2),
          rerelayed(where, usual),
          with_threads(usual, usual.threads > 64 ? usual.threads / 2 : usual.threads * 2),
          with_members(where, quick, quick.rows * quick.cols / 2),
          with_threads(usual, usual.threads > 64 ? usual.threads * 2 : usual.threads / 2),
          rerelayed(where, quick),
          with_members(where, usual, members * 4)};
}

/// The plan, or one on a larger grid if the problem needs it. No plan means that it fits none.
batch_plan fitted_to(smalti::problem p, batch_plan plan) {
  const lib::phases held = lib::phases_of(p);
  for (int i = 0; i < held.count && plan.rows != 0 && !lib::works_in_crews(p.op); ++i) {
    plan = lib::fitted(plan, held.work[i]);
  }
  if (plan.rows * plan.cols > warp) plan.threads = plan.rows * plan.cols;
  return plan;
}

/// The nearest plan that the cell can run as written, or none.
batch_plan made_legal(const cell& where, batch_plan plan) {
  const smalti::problem p = where.problem();
  plan = fitted_to(p, plan);
  if (plan.rows == 0) return plan;
  if (lib::relays_clash(p.op, plan)) plan.relays = relaying::none;
  batch_plan direct = plan;
  direct.staged = staging::none;
  const int relay_bytes = lib::shared_bytes_of(p, direct);
  const bool is_too_lonely = lib::works_in_crews(p.op) && plan.rows == 1 && p.rows > lib::largest_for_lone_thread;
  if (relay_bytes > lib::default_shared_bytes || is_too_lonely) return {};
  return lib::shared_bytes_of(p, plan) == relay_bytes ? direct : plan;
}

/// The default run spends about the same time on compiling each cell.
std::size_t affordable_neighbours(const cell& where) {
  if (where.size <= 4) return 2;
  const double seconds = where.routine->is_minor() ? 2.5 : 4.5;
  return std::clamp<std::size_t>(std::lround(seconds / compile_seconds(where, {})), 2, 4);
}

/// The nearest sizes below and above the cell's that the table has measured.
std::vector<cell> measured_around(const cell& where, const table& known) {
  cell below{where.routine, where.type, 0};
  cell above = below;
  for (const table_row& row : known.rows) {
    if (row.op != where.routine->op || row.scalar_bytes != where.problem().scalar_bytes) continue;
    if (row.size == where.size) return {};
    if (row.size < where.size) below.size = std::max(below.size, row.size);
    if (row.size > where.size && (above.size == 0 || row.size < above.size)) above.size = row.size;
  }
  std::vector<cell> around;
  for (const cell& each : {below, above}) {
    if (each.size != 0) around.push_back(each);
  }
  return around;
}

/// A block already leaves a small factorisation or substitution to one warp or thread, and a large one takes more than
/// 64 registers there.
bool has_a_chance(const cell& where, int lanes) {
  const tuned_routine& routine = *where.routine;
  if (where.size > (lanes == warp ? routine.most_for_warp
                    : lanes == 1  ? routine.most_for_thread
                                  : routine.most_for_group)) {
    return false;
  }
  const lib::phases held = lib::phases_of(where.problem());
  if (held.count == 0) return true;
  const lib::placement block = lib::place_work(held.work[0], smalti::dynamic, true);
  if (block.in_registers() && block.members() <= lanes) return false;
  const lib::placement own = lib::place_work(held.work[0], lanes, false);
  return lib::works_in_crews(routine.op) ||
         (own.in_registers() && lib::registers_for(held.work[0], own) <= (lanes == 1 ? 44 : 32));
}

std::vector<int> lanes_worth_trying(const cell& where, const table& known, bool is_thorough) {
  const int n = where.size;
  std::vector<int> lanes;
  for (const int each : {warp, n <= 4 ? 4 : 8, 1}) {
    if (has_a_chance(where, each) || (is_thorough && n <= std::min(each * 2 + 6, largest_in_shared_memory)))
      lanes.push_back(each);
  }
  if (const int stored = stored_body(where, known).lanes; stored != 0) lanes.push_back(stored);
  if (!lanes.empty()) lanes.insert(lanes.begin(), 0);
  return lanes;
}

}  // namespace

std::string contender::name() const {
  if (plays == role::plan) return plan.rows == 0 ? "built-in" : print_plan(plan);
  if (plays == role::body) return lanes == 0 ? "whole block" : lanes == 1 ? "thread 0" : fmt::format("{} lanes", lanes);
  return plays == role::vendor ? "vendor" : "native block";
}

contender advised_contender(const cell& where, const table& known, int count) {
  const batch_plan plan = lib::plan_for(known.view(), where.problem(), count);
  return {role::plan, 0, same(plan, lib::built_in_plan(where.problem(), count)) ? batch_plan{} : plan};
}

contender stored_body(const cell& where, const table& known) {
  return {role::body, lib::exact_row(known.view(), where.problem()).body.lanes};
}

std::vector<contender> contenders_of(const cell& where, const table& known, effort how) {
  std::vector<contender> all;
  const auto add = [&](const contender& who) {
    const auto is_same = [&](const contender& other) { return other.name() == who.name(); };
    if (std::none_of(all.begin(), all.end(), is_same)) all.push_back(who);
  };
  const int counts[] = {few_batch, where.full_batch()};
  const auto add_plan = [&](batch_plan wanted) {
    const batch_plan plan = made_legal(where, wanted);
    const auto is_built_in = [&](int count) { return same(plan, lib::built_in_plan(where.problem(), count)); };
    if (!is_built_in(counts[0]) && !is_built_in(counts[1])) add({role::plan, 0, plan});
  };

  add({});
  const std::size_t enough = all.size() + affordable_neighbours(where);
  for (const batch_plan& plan : neighbours_of(where)) {
    if (how.thorough || all.size() < enough) add_plan(plan);
  }
  for (const int count : counts) {
    add(advised_contender(where, known, count));
    for (const cell& other : measured_around(where, known))
      add_plan(lib::plan_for(known.view(), other.problem(), count));
  }
  for (const int lanes : how.bodies ? lanes_worth_trying(where, known, how.thorough) : std::vector<int>{})
    add({role::body, lanes});
  const bool is_product = where.routine->op == operation::gemm || where.routine->op == operation::gemv;
  if (how.vendor && is_product && where.size <= largest_in_shared_memory) {
    add({role::vendor});
    add({role::native_block});
  }
  return all;
}

double compile_seconds(const cell& where, const contender& who) {
  if (who.plays == role::vendor) return 6;
  return where.routine->seconds * (0.55 + 0.45 * std::min(where.size, 32) / 16);
}

std::vector<trial> trials_of(const cell& where, const contender& who, int own_threads) {
  if (who.plays != role::body) return {{few_batch, own_threads}, {where.full_batch(), own_threads}};
  std::vector<trial> trials;
  for (const int threads : {32, 64, 128, 256}) {
    for (const int count : {1, 512, deciding_batch}) trials.push_back({count, threads});
  }
  return trials;
}

}  // namespace tune
