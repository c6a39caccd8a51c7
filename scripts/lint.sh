#!/usr/bin/env bash
# Runs every linter, or only those named. Paths among the arguments narrow the C and C++ linters.
set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
# shellcheck source=scripts/setup.sh
source "$root/scripts/setup.sh"
cd "$root"

cpp_files() { find "${paths[@]}" -name '*.[ch]pp' -o -name '*.[ch]' -o -name '*.cu' -o -name '*.cuh' | sort; }

lint_format() {
  require clang-format
  cpp_files | xargs -r clang-format --dry-run --Werror
}

lint_python() {
  require_python ruff mypy matplotlib numpy
  python3 -m ruff check scripts tests python examples
  python3 -m ruff format --check scripts tests python examples
  python3 -m mypy scripts tests python examples
}

lint_shell() {
  require shellcheck
  shellcheck --external-sources run .ci/run scripts/*.sh
}

lint_layers() { python3 scripts/check_layers.py; }

lint_performance() {
  require_python matplotlib
  python3 scripts/performance.py --check
}

# Checks the files on its input, with these compiler flags, several to a unit. The files of a unit that fails are then
# checked one by one, so that a report points at its file, and a clash between two files' names is no fault.
tidy() {
  local each=(xargs -P "$CMAKE_BUILD_PARALLEL_LEVEL" -I{})
  local check=(clang-tidy --quiet --config-file=.clang-tidy {} -- -x c++ -fno-caret-diagnostics "$@")
  # shellcheck disable=SC2016
  xargs python3 scripts/join_sources.py "$scratch" |
    "${each[@]}" sh -c '"$@" >/dev/null 2>&1 || echo "$0"' {} "${check[@]}" |
    xargs -r -d '\n' sed -n 's/^#line 1 "\(.*\)"$/\1/p' | "${each[@]}" "${check[@]}"
}

python_include_folders() {
  python3 -c 'import jaxlib, nanobind, sysconfig
print(sysconfig.get_path("include"), nanobind.include_dir(), jaxlib.__path__[0] + "/include", sep="\n")'
}

# Headers are checked through the files that include them.
lint_tidy() {
  require g++ clang-tidy libboost-context-dev libgtest-dev libgmock-dev liblapacke-dev libeigen3-dev libcli11-dev \
    libfmt-dev
  local source='/\.(cpp|cu)$/' is_test='/_test\.cpp$/'
  local needs_cuda='(/\.cu$|\/(gpu|dx)\/|^python.native.gpu|^tools\/solvers|^tools\/smalti\/main|^tests\/nvrtc|^examples/ && !/absent/)'
  local calls_library='/^tests.runtime.(batched.public|batched.gpu|groups)_test/'
  local flags=(-std=c++17 -Wall -Wextra -Iinclude -Isrc -Itests -Itools/smalti -isystem /usr/include/eigen3
    -DSMALTI_HAS_SIMULATOR -DSMALTI_TARGET_SM=90 '-DSMALTI_SOURCE_DIR="."' '-DSMALTI_DATA_DIR="data"'
    -DSMALTI_BENCH_TYPE=float -DSMALTI_BENCH_LATENCY_SIZES=6
    -DSMALTI_BLAS_TYPE=float -DSMALTI_BLAS_OP_A=n -DSMALTI_BLAS_OP_B=n
    -DSMALTI_BATCHED_TYPE=float -DSMALTI_BATCHED_FAMILY=product_family -DSMALTI_TEST_SCOPE=smalti::warp)
  local toolkit folder status=0
  if [[ $(cpp_files) == *python/native/* ]]; then
    require python3-dev
    require_python nanobind jaxlib
    while read -r folder; do flags+=(-isystem "$folder"); done < <(python_include_folders)
    flags+=('-DSMALTI_PYTHON_VERSION=""')
  fi
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  if has_program nvcc; then
    toolkit=$(nvcc --dryrun -E -x cu /dev/null 2>&1 | sed -n 's/^#\$ INCLUDES="-I\([^"]*\)".*/\1/p')
    flags+=(-isystem "${toolkit:-/usr/include}" -isystem "${toolkit:-/usr/include}/cccl")
    require_mathdx
    for folder in "$MATHDX_ROOT"/{include,*/include}; do flags+=(-isystem "$folder"); done
    cpp_files | awk "$source && $needs_cuda" | tidy "${flags[@]}" -include scripts/cuda_as_cpp.hpp || status=1
    cpp_files | awk "$calls_library" | tidy "${flags[@]}" -DSMALTI_HAS_RUNTIME || status=1
  else
    say "there is no nvcc, so clang-tidy skips the files that need the toolkit."
  fi
  cpp_files | awk "$source && !$needs_cuda && !$is_test" | tidy "${flags[@]}" || status=1
  cpp_files | awk '/\.c$/' | tidy -x c -std=c99 -Wall -Wextra -Iinclude/smalti/compat -Iinclude || status=1

  # The tests share most of what they parse. Only the clang beside clang-tidy can precompile it.
  local precompiled=$scratch/fixture.pch
  "$(dirname "$(readlink -f "$(command -v clang-tidy)")")/clang++" -x c++-header -fpch-instantiate-templates \
    "${flags[@]}" tests/support/fixture.hpp -o "$precompiled"
  cpp_files | awk "$is_test && !$needs_cuda && !$calls_library" |
    tidy "${flags[@]}" -include-pch "$precompiled" || status=1
  return $status
}

all=(format python shell layers performance tidy)
linters=()
paths=()
for argument in "$@"; do
  if declare -F "lint_$argument" >/dev/null; then
    linters+=("$argument")
  elif [[ -e $argument ]]; then
    paths+=("${argument#./}")
  else
    fail "'$argument' is neither a path in the repository nor a linter (${all[*]})."
  fi
done
((${#linters[@]} > 0)) || linters=("${all[@]}")
((${#paths[@]} > 0)) || paths=(include src tests tools examples scripts python)

require python3
for linter in "${linters[@]}"; do
  say "lint $linter"
  "lint_$linter"
done
