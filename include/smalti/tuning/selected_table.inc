// The selected table as `origin` and `rows`, in the includer's namespace. That defines SMALTI_TUNING_ROW and `row`.

// An array cannot be empty, so it begins with a blank row.
#define SMALTI_TUNING_BEGIN(...)                     \
  constexpr table_origin origin{__VA_ARGS__};        \
  constexpr row rows[] = {{},
#define SMALTI_TUNING_END() };

#ifdef SMALTI_TUNING_TABLE
#include SMALTI_TUNING_TABLE
#else
#include <smalti/tuning/sm90.table>
#endif

/// The rows that apply, which is none if they were measured on another architecture than the target.
constexpr int count = origin.sm == target ? sizeof(rows) / sizeof(row) - 1 : 0;

#undef SMALTI_TUNING_BEGIN
#undef SMALTI_TUNING_ROW
#undef SMALTI_TUNING_END
