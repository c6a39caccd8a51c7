// Has libmathdx generate the cuSOLVERDx routines that CUDA objects call. It writes them beside an options file, which
// adds them to nvcc's device link.
#include <libcusolverdx.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include <smalti/nvidia/solver_call.hpp>

namespace {

using namespace smalti::detail::vendor;

constexpr const char* symbol_start = "_ZN6smalti6detail6vendor16generated_solverI";

struct routine {
  std::string symbol;
  int function = 0, flags = 0, m = 0, n = 0, k = 0, threads = 0, sm = 0;
};

void require(commondxStatusType status, const std::string& attempt) {
  if (status == COMMONDX_SUCCESS) return;
  throw std::runtime_error("libmathdx could not " + attempt + ": " + commondxStatusToStr(status));
}

void write_file(const std::string& path, const std::string& bytes) {
  std::ofstream file(path, std::ios::binary);
  if (!(file << bytes << std::flush)) throw std::runtime_error("cannot write " + path);
}

void add_symbols(std::set<std::string>& symbols, const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  constexpr const char* letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
  for (auto at = bytes.find(symbol_start); at != std::string::npos; at = bytes.find(symbol_start, at + 1)) {
    const std::string name = bytes.substr(at, bytes.find_first_not_of(letters, at) - at);
    symbols.insert(name.substr(0, name.find("_param_")));  // PTX names the parameters after their function.
  }
}

routine parse(const std::string& symbol) {
  const std::string format =
      std::string(symbol_start) + "NS1_14solver_call_v1ILi%6dELi%6dELi%6dELi%6dELi%6dELi%6dELi%6dE";
  routine r{symbol};
  // NOLINTNEXTLINE(cert-err34-c): six digits cannot overflow.
  const int read =
      std::sscanf(symbol.c_str(), format.c_str(), &r.function, &r.flags, &r.m, &r.n, &r.k, &r.threads, &r.sm);
  if (read != 7 || r.function < 0 || r.function > q_product) {
    throw std::runtime_error(symbol + " is from another release of Smalti, or its object lacked --no-compress");
  }
  return r;
}

cusolverdxDescriptor describe(const routine& r) {
  constexpr std::array functions{CUSOLVERDX_FUNCTION_POTRF,
                                 CUSOLVERDX_FUNCTION_POTRS,
                                 CUSOLVERDX_FUNCTION_TRSM,
                                 CUSOLVERDX_FUNCTION_GETRF_PARTIAL_PIVOT,
                                 CUSOLVERDX_FUNCTION_GETRS_PARTIAL_PIVOT,
                                 CUSOLVERDX_FUNCTION_GETRF_NO_PIVOT,
                                 CUSOLVERDX_FUNCTION_GETRS_NO_PIVOT,
                                 CUSOLVERDX_FUNCTION_GEQRF,
                                 CUSOLVERDX_FUNCTION_UNMQR};
  cusolverdxDescriptor handle = 0;
  require(cusolverdxCreateDescriptor(&handle), "make a descriptor");
  const auto set = [&](cusolverdxOperatorType what, const std::vector<long long>& values) {
    require(values.size() == 1 ? cusolverdxSetOperatorInt64(handle, what, values[0])
                               : cusolverdxSetOperatorInt64s(handle, what, values.size(), values.data()),
            std::string("set ") + cusolverdxOperatorTypeToStr(what) + " of " + r.symbol);
  };
  const auto by = [&](solver_flag flag, auto with, auto without) { return (r.flags & flag) != 0 ? with : without; };
  const auto order = [&](solver_flag flag) {
    return by(flag, CUSOLVERDX_ARRANGEMENT_ROW_MAJOR, CUSOLVERDX_ARRANGEMENT_COL_MAJOR);
  };

  set(CUSOLVERDX_OPERATOR_FUNCTION, {functions.at(r.function)});
  set(CUSOLVERDX_OPERATOR_API, {CUSOLVERDX_API_SMEM_DYNAMIC_LD});
  set(CUSOLVERDX_OPERATOR_SIZE, {r.m, r.n, r.k});
  set(CUSOLVERDX_OPERATOR_SM, {10LL * r.sm});
  set(CUSOLVERDX_OPERATOR_PRECISION, {by(in_double, COMMONDX_PRECISION_F64, COMMONDX_PRECISION_F32)});
  set(CUSOLVERDX_OPERATOR_TYPE, {by(in_complex, CUSOLVERDX_TYPE_COMPLEX, CUSOLVERDX_TYPE_REAL)});
  set(CUSOLVERDX_OPERATOR_ARRANGEMENT, {order(a_by_rows), order(b_by_rows)});
  set(CUSOLVERDX_OPERATOR_EXECUTION, {r.threads == 1 ? COMMONDX_EXECUTION_THREAD : COMMONDX_EXECUTION_BLOCK});
  if (r.threads != 1) set(CUSOLVERDX_OPERATOR_BLOCK_DIM, {r.threads, 1, 1});
  if (r.function == cholesky_factor || r.function == cholesky_solve || r.function == triangular_solve) {
    set(CUSOLVERDX_OPERATOR_FILL_MODE, {by(a_is_upper, CUSOLVERDX_FILL_MODE_UPPER, CUSOLVERDX_FILL_MODE_LOWER)});
  }
  if (r.function == triangular_solve) {
    set(CUSOLVERDX_OPERATOR_DIAG, {by(a_is_unit, CUSOLVERDX_DIAG_UNIT, CUSOLVERDX_DIAG_NON_UNIT)});
  }
  if (r.function == triangular_solve || r.function == q_product) set(CUSOLVERDX_OPERATOR_SIDE, {CUSOLVERDX_SIDE_LEFT});
  if ((r.flags & with_adjoint) != 0) {
    set(CUSOLVERDX_OPERATOR_TRANSPOSE_MODE,
        {by(in_complex, CUSOLVERDX_TRANSPOSE_MODE_CONJ_TRANSPOSED, CUSOLVERDX_TRANSPOSE_MODE_TRANSPOSED)});
  }
  require(cusolverdxSetOptionStr(handle, COMMONDX_OPTION_SYMBOL_NAME, r.symbol.c_str()), "name " + r.symbol);
  return handle;
}

/// Their LTO-IR. Most of the time goes to libmathdx's headers, so all the routines share one call.
std::string generate(const std::vector<cusolverdxDescriptor>& handles, int sm) {
  commondxCode code = 0;
  require(commondxCreateCode(&code), "make a code");
  require(commondxSetCodeOptionInt64(code, COMMONDX_OPTION_TARGET_SM, 10LL * sm), "target sm_" + std::to_string(sm));
  require(cusolverdxFinalizeCodes(code, handles.size(), handles.data()),
          "generate the routines (is one too large for shared memory? LIBMATHDX_LOG_LEVEL=1 tells more)");
  std::size_t size = 0;
  require(commondxGetCodeLTOIRSize(code, &size), "measure the routines");
  std::string bytes(size, '\0');
  require(commondxGetCodeLTOIR(code, size, bytes.data()), "give the routines");
  return bytes;
}

/// What the routines call in turn.
std::string library_of(cusolverdxDescriptor handle) {
  std::size_t size = 0;
  require(cusolverdxGetUniversalFATBINSize(handle, &size), "measure its library");
  std::string bytes(size, '\0');
  require(cusolverdxGetUniversalFATBIN(handle, size, bytes.data()), "give its library");
  return bytes;
}

void run(const std::string& options_file, const std::vector<std::string>& objects) {
  if (options_file.size() < 4 || options_file.compare(options_file.size() - 4, 4, ".txt") != 0) {
    throw std::runtime_error("the first argument is overwritten, so its name must end in .txt");
  }
  if (options_file.find_first_of(" ,\"'") != std::string::npos) {
    throw std::runtime_error("nvcc would split the path " + options_file + ". Give a relative one");
  }
  std::set<std::string> symbols;
  for (const std::string& path : objects) add_symbols(symbols, path);
  if (symbols.empty()) return write_file(options_file, "\n");

  std::vector<cusolverdxDescriptor> handles;
  int oldest = parse(*symbols.begin()).sm;
  for (const std::string& symbol : symbols) {
    const routine wanted = parse(symbol);
    oldest = std::min(oldest, wanted.sm);
    handles.push_back(describe(wanted));
  }
  const std::string routines = options_file + ".routines.ltoir";
  const std::string library = options_file + ".library.fatbin";
  write_file(routines, generate(handles, oldest));
  write_file(library, library_of(handles.front()));
  // nvcc itself takes LTO-IR only beside its own -dlto.
  write_file(options_file, "-Xnvlink " + routines + " " + library + "\n");
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 3) throw std::runtime_error("usage: smalti_solvers OPTIONS.txt OBJECT...");
  run(argv[1], {argv + 2, argv + argc});
} catch (const std::exception& error) {
  static_cast<void>(std::fprintf(stderr, "smalti_solvers: %s.\n", error.what()));
  return 1;
}
