// The work of src/ours.rs, done with MLIR's C++ API. It prints one `row value` line for each figure.

#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <string>

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;

static long count;

static void require(bool holds, const char *what) {
  if (!holds) {
    fprintf(stderr, "%s failed\n", what);
    exit(1);
  }
}

static double cpuNanoseconds() {
  timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return now.tv_sec * 1e9 + now.tv_nsec;
}

static double residentBytes() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "RssAnon:") {
  }
  double kibibytes;
  require(bool(status >> kibibytes), "reading /proc/self/status");
  return kibibytes * 1024;
}

template <typename Work> static void timed(const char *row, Work work) {
  double start = cpuNanoseconds();
  work();
  printf("%s %f\n", row, (cpuNanoseconds() - start) / count);
}

template <typename Binary> static func::FuncOp chain(MLIRContext &context) {
  OpBuilder b(&context);
  Location location = b.getUnknownLoc();
  Type i32 = b.getI32Type();
  auto function = func::FuncOp::create(b, location, "chain", b.getFunctionType({i32, i32}, {i32}));
  Block *body = function.addEntryBlock();
  b.setInsertionPointToEnd(body);
  Value last = body->getArgument(0), step = body->getArgument(1);
  for (long i = 0; i < count; i++)
    last = Binary::create(b, location, last, step);
  func::ReturnOp::create(b, location, last);
  return function;
}

int main(int argc, char **argv) {
  require(argc == 2, "reading the number of ops");
  count = atol(argv[1]);
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<arith::ArithDialect, func::FuncDialect>();

  double before = residentBytes();
  timed("create-add", [&] { chain<arith::AddIOp>(context); });
  printf("memory %f\n", (residentBytes() - before) / count);
  func::FuncOp function;
  timed("create-xor", [&] { function = chain<arith::XOrIOp>(context); });
  Block *body = &function.front();
  Value step = body->getArgument(1);

  timed("walk", [&] {
    long found = 0;
    function.walk([&](arith::XOrIOp op) { found += op.getRhs() == step; });
    require(found == count, "walking");
  });
  timed("verify", [&] { require(succeeded(verify(function)), "verifying"); });
  std::string text;
  timed("print", [&] {
    llvm::raw_string_ostream stream(text);
    function.print(stream, OpPrintingFlags().printGenericOpForm().assumeVerified());
  });
  OwningOpRef<ModuleOp> parsed;
  timed("parse", [&] { parsed = parseSourceString<ModuleOp>(text, ParserConfig(&context, /*verifyAfterParse=*/false)); });
  require(bool(parsed), "parsing");
  timed("clone", [&] { function.clone(); });
  timed("erase", [&] {
    while (!body->empty())
      body->back().erase();
  });
  fflush(stdout);
  _Exit(0);
}
