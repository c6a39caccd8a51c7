// The table as a file, and `smalti info`.
#include <random>
#include <smalti/host/names.hpp>

#include "info/info.hpp"
#include "tools/tune_folder.hpp"
#include "tune/table_file.hpp"

namespace tune {
namespace {

using smalti::operation;
using TuneTable = in_folder;

const fs::path format_1 = SMALTI_SOURCE_DIR "/tests/tuning/format_1.table";

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

TEST_F(TuneTable, ReadsEveryMemberOfFormat1) {
  const table read = read_table(format_1);
  EXPECT_EQ(std::tie(read.sm, read.gpu, read.toolkit, read.commit),
            std::tuple(86, "A \"test\" GPU", "13.0", "0123abc"));
  ASSERT_EQ(read.rows.size(), 3U);
  const table_row& posv = read.rows[0];
  EXPECT_EQ(std::tie(posv.op, posv.scalar_bytes, posv.size), std::tuple(operation::posv, 4, 5));
  EXPECT_EQ(std::tie(posv.body.lanes, posv.body.gain, posv.few.ns, posv.full.ns), std::tuple(4, 1.25F, 20.0F, 0.5F));
  EXPECT_EQ(print_plan(posv.full.plan), "{4, 2, 128, staged, 2, unrelayed}");
  const smalti::detail::measured_vendor& vendor = read.rows[1].vendor;
  EXPECT_EQ(std::tie(vendor.threads, vendor.gain, vendor.few_ns, vendor.full_ns), std::tuple(64, 1.5F, 30.0F, 0.25F));
  EXPECT_EQ(read.rows[1].few.plan.rows, 0);
  EXPECT_EQ(read.rows[2].few.plan.relays, smalti::detail::relaying::triangles);
}

TEST_F(TuneTable, ReadsTheShippedTableAsTheCompilerDoes) {
  const table shipped = read_table(SMALTI_SOURCE_DIR "/include/smalti/tuning/sm90.table");
  table compiled = built_in_table();
  if (compiled.gpu != shipped.gpu) GTEST_SKIP() << "This build has a table of its own.";
  compiled.comments = shipped.comments;
  EXPECT_EQ(print_table(shipped), print_table(compiled));
}

TEST_F(TuneTable, ReadsOtherEditorsFilesWhole) {
  const std::string text = print_table(read_table(format_1));
  for (const std::string& variant :
       {text, "\xEF\xBB\xBF" + text, replaced(text, "\n", "\r\n"), replaced(text, "\n", "\r"),
        replaced(text, "\n", "\n\n\t"), text.substr(0, text.size() - 1)}) {
    EXPECT_EQ(print_table(parse_table(variant)), text);
  }
}

TEST_F(TuneTable, AnyTextStaysText) {
  std::mt19937 random(1);
  table some;
  some.toolkit = "\")\n#error \\";
  some.commit =
      "?\?/ // \x01"
      "7";
  for (int round = 0; round < 50; ++round) {
    some.gpu += static_cast<char>(1 + random() % 255);
    const std::string text = print_table(some);
    EXPECT_EQ(std::count(text.begin(), text.end(), '\n'), 4);
    const table read = parse_table(text);
    EXPECT_EQ(std::tie(read.gpu, read.toolkit, read.commit), std::tie(some.gpu, some.toolkit, some.commit));
  }
}

TEST_F(TuneTable, RefusesEveryTruncationAndNamesTheLineOfAFault) {
  const std::string text = text_of(format_1);
  for (std::size_t size = 0; size < text.rfind(')'); ++size) EXPECT_ANY_THROW(parse_table(text.substr(0, size)));
  const auto fault = [&](const char* from, const char* to) {
    return refusal([&] { parse_table(replaced(text, from, to)); });
  };
  EXPECT_EQ(fault("BEGIN(1", "BEGIN(2"), "line 2: its format is 2, and this release knows 1");
  EXPECT_EQ(fault("gemm", "gemmm"), "line 4: 'gemmm' is not an operation");
  EXPECT_THAT(fault("ldlt, float, 20", "posv, float, 5"), HasSubstr("line 5: this operation, type and size has a row"));
  EXPECT_THAT(fault("{8, 4, 32, direct, 0, folded}", "{8, 0, 32}"), HasSubstr("line 5: a plan's threads"));
  EXPECT_THAT(fault("{4, 1.25}", "{3, 1.25}"), HasSubstr("line 3: 3 is not a power of two"));
  EXPECT_THAT(fault("1.25", "nan"), HasSubstr("line 3: expected a number"));
  EXPECT_THAT(fault("END()", "END() x"), HasSubstr("line 6: text follows"));
}

TEST_F(TuneTable, MergingKeepsOtherRowsCommentsAndTheVendorsTimes) {
  const table old = read_table(format_1);
  table fresh{old.sm, old.gpu, "13.1", old.commit, 0, {old.rows[1]}, {}};
  fresh.rows[0].vendor = {};
  fresh.rows[0].full.ns = 7;
  const table both = merged(old, fresh);
  ASSERT_EQ(both.rows.size(), 3U);
  EXPECT_EQ(std::tie(both.rows[0].full.ns, both.rows[0].vendor.threads), std::tuple(7.0F, 64));
  EXPECT_EQ(std::tie(both.toolkit, both.commit, both.comments), std::tuple("13.0, 13.1", "0123abc", old.comments));
  EXPECT_EQ(merged(both, fresh).toolkit, "13.0, 13.1");
}

TEST_F(TuneTable, WritingKeepsALinkAndTheFilesMode) {
  fs::create_symlink("my.table", folder / "link");
  write_table(folder / "link", {});
  fs::permissions(target, fs::perms::owner_read | fs::perms::owner_write);
  write_table(folder / "link", read_table(format_1));
  EXPECT_EQ(read_table(target).rows.size(), 3U);
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(fs::status(target).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 2);
}

std::string info_on(info::request asked) {
  asked.table = format_1;
  std::ostringstream out;
  const std::string error = refusal([&] { info::run(asked, out); });
  return out.str().empty() ? error : out.str();
}

TEST(Info, ShowsTheTablesOriginAndItsAdvice) {
  EXPECT_THAT(info_on({}), HasSubstr("target: sm_86\n"));
  EXPECT_THAT(info_on({}), HasSubstr("A \"test\" GPU (sm_86) with CUDA 13.0 at commit 0123abc"));
  EXPECT_THAT(info_on({{"posv"}, {}, {"5"}, {"100"}, ""}), HasSubstr("a warp for each problem"));
  EXPECT_THAT(info_on({{"posv"}, {}, {"5"}, {"full"}, ""}), HasSubstr("8 lanes for each problem"));
  EXPECT_THAT(info_on({{"gemm"}, {"f64"}, {"9"}, {"full"}, "", true}), HasSubstr("vendor code"));
  EXPECT_THAT(info_on({{"gels"}, {"c32"}, {"9x4x2"}, {}, ""}), HasSubstr("complex float, 9 x 4 with 2 columns"));
}

TEST(Info, ExplainsEveryOperation) {
  for (int i = 0; i <= static_cast<int>(operation::polar); ++i) {
    const std::string name(smalti::name_of(static_cast<operation>(i)));
    EXPECT_THAT(info_on({{name}, {"f32", "f64"}, {}, {}, ""}), HasSubstr("\n" + name + ", double"));
  }
}

TEST(Info, RefusesWrongWordsBeforeItPrints) {
  EXPECT_EQ(info_on({{"posv", "solve"}, {}, {}, {}, ""}), "'solve' is not an operation.");
  EXPECT_THAT(info_on({{"posv"}, {"half"}, {}, {}, ""}), HasSubstr("'half' is not a type"));
  EXPECT_THAT(info_on({{"posv"}, {}, {"0"}, {}, ""}), HasSubstr("'0' is not a size"));
  EXPECT_THAT(info_on({{"posv"}, {}, {"4x5"}, {}, ""}), HasSubstr("posv takes a square matrix"));
  EXPECT_THAT(info_on({{"posv"}, {}, {}, {"-1"}, ""}), HasSubstr("'-1' is not a batch"));
  EXPECT_THAT(info_on({{"eig3"}, {}, {"4"}, {}, ""}), HasSubstr("only the size 3"));
  EXPECT_THAT(info_on({{"eig3"}, {}, {"3x4"}, {}, ""}), HasSubstr("only the size 3"));
  for (const std::string name : {"ldlt", "eig3", "softmax"}) {
    EXPECT_EQ(info_on({{name}, {"c32"}, {}, {}, ""}), name + " takes only f32 and f64.");
  }
  EXPECT_THAT(info_on({{}, {}, {"4"}, {}, ""}), HasSubstr("name an operation"));
}

}  // namespace
}  // namespace tune
