// Whole runs of the tuner, on a made-up GPU whose times each test sets. A script stands in for nvcc.
#include <cmath>
#include <csignal>
#include <utility>

#include "tools/tune_folder.hpp"
#include "tune/compile_queue.hpp"
#include "tune/process.hpp"
#include "tune/session.hpp"

namespace tune {
namespace {

using testing::Not;

// In the built-in plan, dot has 2 lanes on a vector of 8 floats.
const std::string wider = "{4, 1, 256, direct, 0, unrelayed}";
const std::string quick = "{8, 1, 32, direct, 1, unrelayed}";

class TuneSession : public in_folder {
 protected:
  void SetUp() override {
    in_folder::SetUp();
    asked.operations = {"dot"};
    asked.types = {"f32"};
    asked.sizes = {"8"};
    asked.output = target;
    asked.commit = "abc";
    asked.jobs = 2;
    asked.tools.nvcc = folder / "nvcc";
    asked.tools.skips_vendor = true;
    compile_with("true");
  }

  /// The script sees the generated text in $text.
  void compile_with(const std::string& script) const {
    std::ofstream(asked.tools.nvcc) << "#!/bin/sh\n[ $1 = --version ] && exec echo 'release 13.0, V13.0.88'\n"
                                    << "for word; do case $word in *.cu) text=$(cat $word);; esac; done\n"
                                    << script << '\n';
    fs::permissions(asked.tools.nvcc, fs::perms::owner_all);
  }

  bool tune() {
    const auto measure = [this](const order& given) {
      reading result{};
      for (const trial& each : trials_of(given.what.where, given.what.who, 64)) {
        const std::string name = given.what.who.name();
        result.timings.at(result.count++) = {each, ns(name, each), name == disturbed ? 0.3 : spread(given.what.where)};
      }
      return result;
    };
    out.str("");
    return run(asked, {[this] { return gpu; }, measure}, out, progress);
  }

  table_row tuned_row() {
    fs::remove(target);
    EXPECT_TRUE(tune());
    return read_table(target).rows.at(0);
  }

  std::string refused() {
    return refusal([this] { tune(); });
  }

  /// One contender takes `time` where `when` holds, and all else takes 100.
  void give(
      const std::string& name, double time, const std::function<bool(trial)>& when = [](trial) { return true; }) {
    ns = [=, before = ns](const std::string& who, trial on) {
      return who == name && when(on) ? time : before(who, on);
    };
  }

  request asked;
  gpu_facts gpu{{"GPU, \"large\""}, 89};
  std::function<double(const std::string&, trial)> ns = [](const std::string&, trial) { return 100; };
  std::function<double(const cell&)> spread = [](const cell&) { return 0.01; };
  std::string disturbed;  // A contender whose timings are all noisy
  std::ostringstream out, progress;
};

TEST_F(TuneSession, RecordsItsOriginAndEveryTiming) {
  asked.csv = folder / "all.csv";
  const table_row row = tuned_row();
  EXPECT_EQ(std::tie(row.body.lanes, row.few.plan.rows, row.full.plan.rows, row.full.ns), std::tuple(0, 0, 0, 100.0F));
  const table read = read_table(target);
  EXPECT_EQ(std::tie(read.sm, read.gpu, read.toolkit, read.commit, read.spread),
            std::tuple(89, "GPU, \"large\"", "13.0.88", "abc", 0.01F));
  EXPECT_THAT(text_of(asked.csv), HasSubstr("dot,f32,8,body,thread 0,8192,256,100,0.0100,,\"GPU, \"\"large\"\"\",1\n"));
  EXPECT_THAT(progress.str(), HasSubstr("[1/1"));
  EXPECT_THAT(out.str(), HasSubstr("within 5% of the best contender in 2 of 2"));
}

TEST_F(TuneSession, ABodyMustGainAtTheDecidingBatchAndLoseNowhere) {
  give("32 lanes", 50, [](trial on) { return on.count < 8192; });
  give("32 lanes", 96, [](trial on) { return on.count == 8192; });
  EXPECT_EQ(tuned_row().body.lanes, 0);
  give("8 lanes", 104);
  give("8 lanes", 80, [](trial on) { return on.count == 8192 && on.threads == 128; });
  const table_row row = tuned_row();
  EXPECT_EQ(std::tie(row.body.lanes, row.body.gain), std::tuple(8, 1.25F));
  give("thread 0", 10);
  EXPECT_EQ(tuned_row().body.lanes, 1);
  give("thread 0", 106, [](trial on) { return on.count == 1 && on.threads == 32; });
  EXPECT_EQ(tuned_row().body.lanes, 8);
}

TEST_F(TuneSession, APlanMustBeatTheMarginAndTheSpread) {
  give(wider, 98.5);
  EXPECT_EQ(tuned_row().full.plan.rows, 0);
  give(wider, 97.8);
  EXPECT_EQ(print_plan(tuned_row().full.plan), wider);
  spread = [](const cell&) { return 0.048; };
  EXPECT_EQ(tuned_row().full.plan.rows, 0);
}

TEST_F(TuneSession, TheRegimesShareAPlanUnlessAnotherIsClearlyBetter) {
  const auto few_problems = [](trial on) { return on.count == 128; };
  give(wider, 80);
  give(quick, 79, few_problems);
  EXPECT_EQ(print_plan(tuned_row().few.plan), wider);
  give(quick, 70, few_problems);
  const table_row row = tuned_row();
  EXPECT_EQ(std::tuple(print_plan(row.few.plan), row.few.ns, print_plan(row.full.plan)),
            std::tuple(quick, 70.0F, wider));
}

TEST_F(TuneSession, TimesTheVendorIfMathDxIsThere) {
  asked.operations = {"gemm"};
  asked.tools.skips_vendor = false;
  asked.tools.mathdx = folder;
  EXPECT_THAT(refused(), HasSubstr("holds no include/cublasdx.hpp"));
  fs::create_directory(folder / "include");
  std::ofstream(folder / "include/cublasdx.hpp") << "";
  give("vendor", 50);
  const smalti::detail::measured_vendor vendor = tuned_row().vendor;
  EXPECT_EQ(std::tie(vendor.threads, vendor.gain, vendor.full_ns), std::tuple(64, 2.0F, 50.0F));
}

TEST_F(TuneSession, AContenderThatFailsLosesNoOther) {
  compile_with("case $text in *'tuned_as<32>'*) echo 'error: no room'; exit 1;; esac");
  ns = [](const std::string& who, trial) {
    if (who == "8 lanes") raise(SIGKILL);
    if (who == wider) throw std::runtime_error("it is wrong.");
    if (who == quick) throw worker_spoiled("an illegal address.");
    return who == "thread 0" ? 50 : 100;
  };
  EXPECT_EQ(tuned_row().body.lanes, 1);
  EXPECT_THAT(out.str(), HasSubstr("32 lanes is left out: nvcc fails: error: no room"));
  EXPECT_THAT(out.str(), HasSubstr("8 lanes is left out: it crashed."));
  EXPECT_THAT(out.str(), HasSubstr(wider + " is left out: it is wrong."));
  EXPECT_THAT(out.str(), HasSubstr(quick + " is left out: an illegal address."));
}

TEST_F(TuneSession, ANoisyCellKeepsItsRowAndAPartialRunTheOthers) {
  asked.sizes = {"4", "6", "8"};
  ASSERT_TRUE(tune());
  asked.sizes = {"6", "8"};
  give("built-in", 90);
  spread = [](const cell& where) { return where.size == 8 ? 0.2 : 0.01; };
  ASSERT_TRUE(tune());
  EXPECT_THAT(out.str(), HasSubstr("dot f32 8 is left as it was"));
  const std::vector<table_row> rows = read_table(target).rows;
  EXPECT_EQ(std::tie(rows.at(0).full.ns, rows.at(1).full.ns, rows.at(2).full.ns), std::tuple(100.0F, 90.0F, 100.0F));
}

TEST_F(TuneSession, NoiseOnWhatWasChosenDoesNotUnseatIt) {
  give(wider, 80);
  give("thread 0", 50);
  ASSERT_TRUE(tune());
  const std::string before = text_of(target);
  const auto calm = ns;
  for (const std::string& name : {wider, std::string("thread 0")}) {
    ns = calm;
    give(disturbed = name, 130);
    EXPECT_THAT(refused(), HasSubstr("too noisy"));
    EXPECT_EQ(text_of(target), before);
  }
}

TEST_F(TuneSession, AUsualRunKeepsTheBodyThatAThoroughOneFound) {
  asked.sizes = {"18"};
  give("8 lanes", 50);
  EXPECT_EQ(tuned_row().body.lanes, 0);
  for (const bool is_thorough : {true, false}) {
    asked.thorough = is_thorough;
    ASSERT_TRUE(tune());
    EXPECT_EQ(read_table(target).rows.at(0).body.lanes, 8);
  }
}

TEST_F(TuneSession, ARunThatGoesWrongLeavesTheTableAlone) {
  ASSERT_TRUE(tune());
  const std::string before = text_of(target);
  ns = [calls = 0](const std::string&, trial) mutable { return 100 * std::pow(1.01, ++calls); };
  EXPECT_THAT(refused(), HasSubstr("too noisy"));
  ns = [](const std::string&, trial) { return kill(getppid(), SIGINT) + 50; };
  EXPECT_THAT(refused(), HasSubstr("interrupted"));
  ns = [](const std::string&, trial) -> double { throw std::runtime_error("it is wrong."); };
  EXPECT_THAT(refused(), HasSubstr("no cell was measured"));
  compile_with("echo 'nvcc fatal: Unsupported gpu architecture'; exit 1");
  EXPECT_THAT(refused(), HasSubstr("Unsupported gpu architecture"));
  EXPECT_EQ(text_of(target), before);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 2);
}

TEST_F(TuneSession, TheTimeLimitEndsTheCompilersAndKeepsWhatIsDone) {
  compile_with("case $text in *double*) sleep 600;; esac");
  asked.operations = {"dot", "gemv", "trsv"};
  asked.types = {};
  asked.sizes = {};
  asked.minutes = 0.05;
  EXPECT_TRUE(tune());
  EXPECT_THAT(out.str(), HasSubstr("The time limit left"));
  EXPECT_EQ(read_table(target).rows.at(0).scalar_bytes, 4);
}

TEST_F(TuneSession, ReplacesAForeignFileOnlyByForce) {
  for (const auto& [text, reason] :
       {std::pair("my notes\n", "line 1"), std::pair("SMALTI_TUNING_BEGIN(2, 89, {{{}}})\n", "line 1"),
        std::pair("SMALTI_TUNING_BEGIN(2, 89)\n", "its format is 2"),
        std::pair("SMALTI_TUNING_BEGIN(1, 89, \"small\")\nSMALTI_TUNING_ROW(dot, float, 3)\n"
                  "SMALTI_TUNING_END()\n",
                  "was measured on small (sm_89)")}) {
    std::ofstream(target) << text;
    asked.force = false;
    EXPECT_THAT(refused(), testing::AllOf(HasSubstr(reason), HasSubstr("--force")));
    EXPECT_EQ(text_of(target), text);
    asked.force = true;
    EXPECT_TRUE(tune());
    EXPECT_EQ(read_table(target).rows.size(), 1U);
  }
}

TEST_F(TuneSession, ACheckHoldsAdviceToItsLimitsAndWritesNothing) {
  give(wider, 80);
  ASSERT_TRUE(tune());
  const std::string before = text_of(target);
  asked.checks = true;
  asked.table = target;
  asked.sizes = {"7", "8"};
  EXPECT_TRUE(tune());
  give(quick, 72);
  EXPECT_FALSE(tune());
  EXPECT_THAT(out.str(), HasSubstr("\n  dot f32 8, full: 1.111 (limit 1.05), " + wider + " over " + quick));
  EXPECT_THAT(out.str(), HasSubstr("dot f32 7, full: 1.111 (limit 1.15)"));
  EXPECT_THAT(out.str(), Not(HasSubstr("\n  dot f32 7")));
  EXPECT_EQ(text_of(target), before);
  gpu.sm = 90;
  EXPECT_THAT(refused(), HasSubstr("is for sm_89, and this GPU is sm_90"));
}

TEST_F(TuneSession, RefusesWrongWordsBeforeItCompiles) {
  const auto with = [this](auto& option, std::decay_t<decltype(option)> value) {
    const auto usual = std::exchange(option, value);
    std::string message = refused();
    option = usual;
    return message;
  };
  EXPECT_THAT(with(asked.operations, {"syev"}), HasSubstr("'syev' is not an operation that is tuned"));
  EXPECT_THAT(with(asked.operations, {"eig3"}), HasSubstr("only the size 3"));
  EXPECT_THAT(with(asked.types, {"c32"}), HasSubstr("only f32 and f64"));
  EXPECT_THAT(with(asked.sizes, {"129"}), HasSubstr("'129' is not a size"));
  EXPECT_THAT(with(asked.minutes, 0), HasSubstr("--minutes"));
  EXPECT_THAT(with(asked.output, ""), HasSubstr("--output"));
  EXPECT_THAT(with(asked.output, folder), HasSubstr("not a regular file"));
  EXPECT_THAT(with(asked.output, folder / "no/table"), HasSubstr("No such file"));
  EXPECT_THAT(with(asked.csv, folder / "./my.table"), HasSubstr("--csv"));
  EXPECT_THAT(with(asked.tools.nvcc, folder / "none"), HasSubstr("--nvcc"));
  EXPECT_THAT(with(asked.tools.include, folder), HasSubstr("--include"));
  EXPECT_EQ(progress.str(), "");
}

TEST_F(TuneSession, NvccCompilesWhatIsGenerated) {
  fs::create_directory_symlink(SMALTI_SOURCE_DIR "/include", folder / "include");
  std::optional<toolchain> tools;
  if (const std::string why = refusal([&] {
        tools.emplace(toolchain_options{"", folder / "include", "", true, {}});
      });
      !tools) {
    GTEST_SKIP() << why;
  }
  const cell where = cells_of({"dot"}, {"f64"}, {"5"}).front();
  const std::vector<unit> units = {{where, {role::plan, 0, {2, 1, 64}}, 0}, {where, {role::body, 1}, 1}};
  EXPECT_EQ(tools->compile("probe", {}, 80, [] { return false; }).failure, "");
  const compiled result = tools->compile("real", units, 80, [] { return false; });
  EXPECT_EQ(result.failure, "");
  EXPECT_THAT(text_of(result.library), HasSubstr(symbol_of(1)));
}

TEST(TuneWorker, AHangCostsOnlyItsOwnRequest) {
  worker sleeper(std::function<int(const int&)>([](int seconds) { return static_cast<int>(sleep(seconds)) + 7; }));
  EXPECT_EQ(refusal([&] { sleeper.ask<int>(600, std::chrono::milliseconds(1)); }), "it did not end in time.");
  EXPECT_EQ(sleeper.ask<int>(0, std::chrono::minutes(1)), 7);
}

TEST(TuneContenders, EveryPlanIsOneThatATableCanHold) {
  words sizes;
  for (const int size : {1, 2, 3, 5, 13, 33, 64, 100, 128}) sizes.push_back(std::to_string(size));
  for (const cell& where : cells_of({}, {}, sizes)) {
    for (const contender& who : contenders_of(where, {}, {true, true, true})) {
      table one;
      one.rows = {{where.routine->op, 4, where.size, {who.lanes, 1}, {who.plan, 1}, {}, {}, 0}};
      EXPECT_NO_THROW(parse_table(print_table(one))) << where.label() << ' ' << who.name();
      EXPECT_TRUE(who.plan.rows == 0 || (who.plan.rows % who.plan.cols == 0 && who.plan.threads % 32 == 0));
    }
  }
}

TEST(TuneContenders, NoCrewRelaysFromSharedMemory) {
  for (const cell& where : cells_of({"ldlt", "ldlt_solve"}, {}, {})) {
    for (const contender& who : contenders_of(where, {}, {true, true, true})) {
      EXPECT_THAT(who.name(), Not(testing::ContainsRegex("staged, [0-9]+, (relayed|folded)|inputs, [0-9]+, folded")))
          << where.label();
    }
  }
}

TEST(TuneContenders, AnUnmeasuredSizeTriesThePlansOfBothNeighbours) {
  const table known = parse_table(
      "SMALTI_TUNING_BEGIN(1, 90) SMALTI_TUNING_ROW(posv, float, 8, {}, {}, {{4, 4, 96}})"
      "SMALTI_TUNING_ROW(posv, float, 12, {}, {}, {{4, 4, 160}}) SMALTI_TUNING_END()");
  words names;
  for (const contender& who : contenders_of(cells_of({"posv"}, {}, {"10"})[0], known, {})) names.push_back(who.name());
  EXPECT_THAT(names, testing::IsSupersetOf({"{4, 4, 96, direct, 0, unrelayed}", "{4, 4, 160, direct, 0, unrelayed}"}));
}

TEST(TuneSchedule, EveryOperationComesBeforeTheLargeSizes) {
  std::set<operation> seen;
  for (const cell& where : cells_of({}, {}, {})) {
    if (where.size > 37) break;
    seen.insert(where.routine->op);
  }
  EXPECT_EQ(seen.size(), std::size(tuned_routines));
}

TEST(TuneSchedule, ManyCoresStartAllTheVendorsFilesAtOnce) {
  std::vector<unit> units;
  for (const cell& where : cells_of({}, {}, {})) {
    for (const contender& who : contenders_of(where, {}, {true, true, false})) units.push_back({where, who, 0});
  }
  const auto files = packed(units, 16);
  const auto is_vendors = [](const std::vector<unit>& file) { return file.front().who.needs_vendor(); };
  EXPECT_GT(std::count_if(files.begin(), files.begin() + 15, is_vendors), 1);
  EXPECT_EQ(std::count_if(files.begin() + 15, files.end(), is_vendors), 0);
}

TEST(TuneTiming, OnlyANoisyTimingGetsMoreThanThreeAttempts) {
  const auto attempts_and_spread = [](std::vector<double> spreads) {
    int count = 0;
    const timing best = calmest([&] { return timing{{}, 1, spreads.at(count++)}; });
    return std::pair(count, best.spread);
  };
  EXPECT_EQ(attempts_and_spread({0.02}), std::pair(1, 0.02));
  EXPECT_EQ(attempts_and_spread({0.06, 0.04, 0.07}), std::pair(3, 0.04));
  EXPECT_EQ(attempts_and_spread({0.06, 0.08, 0.07, 0.06, 0.04}), std::pair(5, 0.04));
  EXPECT_EQ(attempts_and_spread({0.2, 0.1, 0.2, 0.2, 0.2, 0.2, 0.2}), std::pair(7, 0.1));
}

TEST(TuneTiming, OneStrayRepeatMovesNeitherTheMedianNorTheSpread) {
  const timing result = timing_from({1, 0}, {1, 98, 99, 100, 101, 103, 900});
  EXPECT_EQ(result.ns, 100);
  EXPECT_DOUBLE_EQ(result.spread, 0.05);
}

}  // namespace
}  // namespace tune
