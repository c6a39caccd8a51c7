#include "tune/session.hpp"

#include "tune/build_facts.hpp"
#include "tune/compile_queue.hpp"
#include "tune/process.hpp"
#include "tune/report.hpp"

namespace tune {
namespace {

using clock = std::chrono::steady_clock;
using seconds = std::chrono::duration<double>;

constexpr seconds patience{30};  // For one contender
constexpr int attempts = 3;      // At a noisy cell

/// A cell on its way from the compiler to the table.
struct cell_work {
  cell where;
  int first_unit;
  outcomes all;
  std::vector<std::filesystem::path> libraries;
  std::size_t awaited;  // The contenders that are still to compile
  std::optional<table_row> row;
};

/// A table with no rows yet. The command's own process never touches the GPU, so that it can start workers.
table blank_table(const request& asked, const instrument& gpu, const toolchain& tools) {
  worker once(std::function<gpu_facts(const int&)>([&gpu](int) { return gpu.identify(); }));
  const auto facts = once.ask<gpu_facts>(0, patience);
  const std::string commit(asked.commit.empty() ? this_build().commit : asked.commit);
  return {facts.sm, facts.name.data(), tools.version(), commit, 0, {}, {}};
}

/// What a check judges: the table that a build for this GPU would use.
table table_to_check(const request& asked, int sm) {
  table given = asked.table.empty() ? built_in_table() : read_table(asked.table);
  if (given.sm == sm) return given;
  if (asked.table.empty()) return {};
  throw std::runtime_error(fmt::format("{} is for sm_{}, and this GPU is sm_{}.", asked.table, given.sm, sm));
}

class session {
 public:
  session(const request& asked, const instrument& gpu, std::ostream& out, std::ostream& progress)
      : asked_(asked),
        out_(out),
        progress_(progress),
        cells_(cells_of(asked.operations, asked.types, asked.sizes)),
        tools_(asked.tools),
        fresh_(blank_table(asked, gpu, tools_)),
        known_(asked.checks ? table_to_check(asked, fresh_.sm) : table_to_update(asked.output, fresh_, asked.force)),
        worker_(gpu.measure) {
    if (!asked.csv.empty()) csv_.emplace(asked.csv, csv_header);
  }

  bool run() {
    measure_all(plan_work());
    if (interruption::happened()) throw std::runtime_error("interrupted. No table was changed.");
    const std::size_t measured = fresh_.rows.size();
    out_ << fmt::format("Measured {} of {} cells in {:.0f} s.\n", measured, cells_.size(), elapsed().count());
    if (ended_ < cells_.size()) {
      out_ << fmt::format("The time limit left {} unmeasured. Name them in another run, or raise --minutes.\n",
                          cells_.size() - ended_);
    }
    for (const std::string& note : notes_) out_ << note << '\n';
    if (csv_ && csv_->has_rows()) csv_->commit();
    if (noisy_ > measured) {
      throw std::runtime_error("most timings were too noisy. Is another program using the GPU? No table was changed.");
    }
    if (measured == 0) throw std::runtime_error("no cell was measured. No table was changed.");

    if (!asked_.checks) save();
    std::vector<verdict> verdicts;
    for (const cell_work& each : work_) {
      for (const regime_index regime : {few, full}) {
        if (each.row) verdicts.push_back(judge(each.where, each.all, known_, regime));
      }
    }
    const bool is_within_limits = summarise(verdicts, out_);
    return measured + noisy_ == ended_ && (is_within_limits || !asked_.checks);
  }

 private:
  seconds elapsed() const { return clock::now() - start_; }
  bool must_stop() const { return interruption::happened() || elapsed().count() > 60 * asked_.minutes; }

  std::vector<unit> plan_work() {
    std::vector<unit> units;
    for (const cell& where : cells_) {
      const std::vector<contender> all =
          contenders_of(where, known_, {!asked_.checks, tools_.has_vendor(), asked_.thorough});
      work_.push_back({where, static_cast<int>(units.size()), {}, {}, all.size(), {}});
      for (const contender& who : all) {
        units.push_back({where, who, static_cast<int>(units.size())});
        work_.back().all.push_back({who, {}, {}});
        work_.back().libraries.emplace_back();
      }
    }
    progress_ << fmt::format("{} (sm_{}), nvcc {}, {} MathDx: {} contenders in {} cells, on {} cores.\n", fresh_.gpu,
                             fresh_.sm, fresh_.toolkit, tools_.has_vendor() ? "with" : "without", units.size(),
                             cells_.size(), jobs_);
    return units;
  }

  void measure_all(const std::vector<unit>& units) {
    std::vector<std::vector<unit>> files = packed(units, jobs_);
    files.emplace(files.begin());  // If a file with no contender fails, all will.
    compile_queue queue(files, jobs_, [this](const std::string& name, const auto& some, const auto& stop) {
      return tools_.compile(name, some, fresh_.sm, stop);
    });
    while (ended_ < work_.size() && !must_stop()) {
      const std::optional<compiled> file = queue.next();
      if (!file) continue;
      if (file->units.empty() && !file->failure.empty()) throw std::runtime_error("nvcc fails: " + file->failure);
      for (const unit& one : file->units) {
        cell_work& work = work_[std::find(cells_.begin(), cells_.end(), one.where) - cells_.begin()];
        work.libraries[one.number - work.first_unit] = file->library;
        if (!file->failure.empty()) work.all[one.number - work.first_unit].failure = "nvcc fails: " + file->failure;
        if (--work.awaited == 0 && !must_stop()) settle(work);
      }
    }
  }

  outcome measure(const cell_work& work, std::size_t index) {
    const outcome& before = work.all[index];
    if (!before.failure.empty()) return before;
    order given{{work.where, before.who, work.first_unit + static_cast<int>(index)}, {}};
    work.libraries[index].string().copy(given.library.data(), given.library.size() - 1);
    try {
      const auto result = worker_.ask<reading>(given, patience);
      return {before.who, {result.timings.begin(), result.timings.begin() + result.count}, ""};
    } catch (const std::runtime_error& error) {
      return {before.who, {}, error.what()};
    }
  }

  /// Times all contenders, and then the first again: if it has drifted, so may have the others.
  std::optional<table_row> time_cell(cell_work& work) {
    for (std::size_t i = 0; i < work.all.size() && !interruption::happened(); ++i) work.all[i] = measure(work, i);
    if (!work.all.front().is_timed() || interruption::happened()) return std::nullopt;
    table_row row = choose_row(work.where, work.all);
    row.spread = std::max(row.spread, spread_of_stored(work.where, work.all, known_));
    const outcome again = measure(work, 0);
    if (!again.is_timed()) {
      work.all.front() = again;
      return std::nullopt;
    }
    for (const regime_index regime : {few, full}) {
      const double drift = std::abs(again.timings[regime].ns / work.all.front().timings[regime].ns - 1);
      row.spread = std::max(row.spread, static_cast<float>(drift));
    }
    return row;
  }

  void settle(cell_work& work) {
    std::optional<table_row> row = time_cell(work);
    for (int i = 1; i < attempts && row && row->spread > noisy_spread && !must_stop(); ++i) row = time_cell(work);
    if (interruption::happened()) return;

    const std::string label = work.where.label();
    for (const outcome& each : work.all) {
      if (!each.failure.empty())
        notes_.push_back(fmt::format("{}, {} is left out: {}", label, each.who.name(), each.failure));
      for (const bench::row& line : csv_rows(work.where, each, fresh_.gpu)) {
        if (csv_) csv_->add(line);
      }
    }
    progress_ << fmt::format("[{}/{}, {:.0f} s] {}: ", ++ended_, work_.size(), elapsed().count(), label);
    if (!row) {
      progress_ << "failed\n";
    } else if (row->spread > noisy_spread) {
      ++noisy_;
      progress_ << "too noisy\n";
      notes_.push_back(fmt::format("{} is left as it was: its timings differ by {:.0f}%.", label, 100 * row->spread));
    } else {
      work.row = row;
      fresh_.rows.push_back(*row);
      progress_ << (asked_.checks ? "timed" : describe(*row, work.all)) << '\n';
      for (const regime_index regime : {few, full}) {
        if (asked_.checks) out_ << describe(judge(work.where, work.all, known_, regime)) << std::endl;
      }
    }
  }

  /// The file is read afresh, since another run may have written it meanwhile.
  void save() {
    known_ = merged(table_to_update(asked_.output, fresh_, asked_.force), fresh_);
    write_table(asked_.output, known_);
    out_ << fmt::format("Wrote {} rows to {}. Use it with cmake -DSMALTI_TUNING_TABLE=<its path>.\n",
                        known_.rows.size(), asked_.output);
  }

  const interruption signals_;
  const clock::time_point start_ = clock::now();
  const request& asked_;
  std::ostream &out_, &progress_;
  const int jobs_ = asked_.jobs != 0 ? asked_.jobs : usable_cores();
  const std::vector<cell> cells_;
  const toolchain tools_;
  table fresh_;  // This run's rows
  table known_;  // The table whose advice takes part, and is judged
  worker worker_;
  std::optional<bench::csv_file> csv_;
  std::vector<cell_work> work_;
  std::vector<std::string> notes_;
  std::size_t ended_ = 0, noisy_ = 0;
};

}  // namespace

bool run(const request& asked, const instrument& gpu, std::ostream& out, std::ostream& progress) {
  const std::string& table_path = asked.checks ? asked.table : asked.output;
  if (!asked.checks && table_path.empty()) throw std::runtime_error("name the table to write with --output.");
  if (!(asked.minutes > 0)) throw std::runtime_error("--minutes must be more than 0.");
  const auto resolved = [](const std::string& path) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path));
  };
  if (!asked.csv.empty() && !table_path.empty() && resolved(asked.csv) == resolved(table_path)) {
    throw std::runtime_error("--csv names the table's own file.");
  }
  return session(asked, gpu, out, progress).run();
}

}  // namespace tune
