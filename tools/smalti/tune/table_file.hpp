// A tuning table as a file: the text that <smalti/tuning/table.hpp> includes.
#pragma once

#include <filesystem>
#include <smalti/tuning/table.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace tune {

using smalti::detail::batch_plan;
using smalti::detail::table_row;

struct table {
  int sm = 0;
  std::string gpu, toolkit, commit;
  float spread = 0;
  std::vector<table_row> rows;
  std::vector<std::string> comments;  // The user's own

  /// As the advisor takes it. It points into this table.
  smalti::detail::tuning_table view() const;
};

/// Throws if there is none.
smalti::operation operation_named(std::string_view name);

/// The table that this program was built with.
table built_in_table();

/// Throws, naming the line, if the text is not a whole table of this release's format.
table parse_table(std::string_view text);
std::string print_table(const table& whole);

/// Such as {4, 2, 64, staged, 0, unrelayed}.
std::string print_plan(batch_plan plan);

table read_table(const std::filesystem::path& path);

/// What a run on `fresh`'s GPU builds on: the file's table, or none. Unless `force` allows it to be replaced, a file
/// that is not a table of that GPU is an error. So is one that could not be written.
table table_to_update(const std::filesystem::path& path, const table& fresh, bool force);

/// `fresh`, with the rows of `old` that it lacks.
table merged(const table& old, table fresh);

/// Replaces the file at once, or not at all.
void write_table(const std::filesystem::path& path, const table& whole);

}  // namespace tune
