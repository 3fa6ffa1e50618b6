// The work of ours/, done with MLIR's C++ API. meter/src/lib.rs describes the arguments and the output.

#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <string>
#include <vector>

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;
using Weights = std::vector<std::vector<float>>;

constexpr long width = 128;

static void require(bool holds, const char *what) {
  if (!holds) {
    fprintf(stderr, "%s failed\n", what);
    exit(1);
  }
}

static double cpuSeconds() {
  timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return now.tv_sec + now.tv_nsec / 1e9;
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

template <typename Work> static void timed(const std::string &key, Work work) {
  double start = cpuSeconds();
  work();
  printf("%s %.9f\n", key.c_str(), cpuSeconds() - start);
}

// It is never freed, since freed memory would spare the next step its page faults.
static MLIRContext *newContext() {
  auto *context = new MLIRContext(MLIRContext::Threading::DISABLED);
  context->loadDialect<arith::ArithDialect, func::FuncDialect, scf::SCFDialect, tosa::TosaDialect>();
  return context;
}

// A function that returns what `body` gives, which has the type of its first argument.
template <typename Body> static void function(ImplicitLocOpBuilder &b, StringRef name, TypeRange inputs, Body body) {
  Block *entry = func::FuncOp::create(b, name, b.getFunctionType(inputs, inputs.front())).addEntryBlock();
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointToEnd(entry);
  func::ReturnOp::create(b, Value(body(entry->getArguments())));
}

static void chain(ImplicitLocOpBuilder &b, long length) {
  Type i32 = b.getI32Type();
  function(b, "chain", {i32, i32, i32}, [&](ValueRange arguments) {
    Value last = arguments[0], x = arguments[1], y = arguments[2];
    for (long index = 0; index < length; index++) {
      switch (index % 4) {
      case 0: last = arith::AddIOp::create(b, last, x); break;
      case 1: last = arith::MulIOp::create(b, last, y); break;
      case 2: last = arith::XOrIOp::create(b, last, x); break;
      default: last = arith::SubIOp::create(b, last, y);
      }
    }
    return last;
  });
}

static void smallFunction(ImplicitLocOpBuilder &b, long index) {
  Type i32 = b.getI32Type();
  function(b, "f" + std::to_string(index), {i32, i32, b.getIndexType()}, [&](ValueRange arguments) {
    Value x = arguments[0], y = arguments[1], count = arguments[2];
    Value zero = arith::ConstantIndexOp::create(b, 0), one = arith::ConstantIndexOp::create(b, 1);
    Value limit = arith::ConstantIntOp::create(b, i32, index + 2);
    auto loop = scf::ForOp::create(b, zero, count, one, x, [&](OpBuilder &b, Location at, Value, ValueRange carried) {
      Value product = arith::MulIOp::create(b, at, carried[0], y);
      Value isSmall = arith::CmpIOp::create(b, at, arith::CmpIPredicate::slt, product, limit);
      auto then = [&](OpBuilder &b, Location at) {
        scf::YieldOp::create(b, at, arith::AddIOp::create(b, at, product, limit).getResult());
      };
      auto otherwise = [&](OpBuilder &b, Location at) {
        scf::YieldOp::create(b, at, arith::XOrIOp::create(b, at, product, y).getResult());
      };
      scf::YieldOp::create(b, at, scf::IfOp::create(b, at, isSmall, then, otherwise).getResults());
    });
    Value scaled = arith::MulIOp::create(b, loop.getResult(0), y);
    return arith::SubIOp::create(b, scaled, x).getResult();
  });
}

static void model(ImplicitLocOpBuilder &b, const Weights &weights) {
  Type f32 = b.getF32Type(), row = RankedTensorType::get({1, 1, width}, f32);
  auto matrix = RankedTensorType::get({1, width, width}, f32), single = RankedTensorType::get({1}, f32);
  function(b, "model", row, [&](ValueRange arguments) {
    Value input = arguments[0], zero = tosa::ConstOp::create(b, single, DenseElementsAttr::get(single, 0.0f));
    for (const std::vector<float> &values : weights) {
      Value constant = tosa::ConstOp::create(b, matrix, DenseElementsAttr::get(matrix, ArrayRef(values)));
      Value product = tosa::MatMulOp::create(b, row, input, constant, zero, zero);
      Value sum = tosa::AddOp::create(b, row, product, input);
      input = tosa::TanhOp::create(b, row, sum);
    }
    return input;
  });
}

static void walk(ModuleOp module) {
  long ops = 0, changes = 0;
  timed("walk", [&] {
    Value last;
    module->walk<WalkOrder::PreOrder>([&](Operation *op) {
      Value first = op->getNumOperands() ? op->getOperand(0) : Value();
      ops++;
      changes += first != last;
      last = first;
    });
  });
  printf("ops %ld\nchanges %ld\n", ops, changes);
}

static void printAndParse(ModuleOp module, const std::string &form, const std::string &folder) {
  std::string &text = *new std::string;
  timed("print-" + form, [&] {
    llvm::raw_string_ostream stream(text);
    module->print(stream, OpPrintingFlags().printGenericOpForm(form == "generic").assumeVerified());
  });
  std::ofstream(folder + "/mlir-" + form + ".mlir") << text;
  ParserConfig config(newContext(), /*verifyAfterParse=*/false);
  timed("parse-" + form, [&] { require(parseSourceString<ModuleOp>(text, config).release(), "parsing"); });
}

int main(int argc, char **argv) {
  require(argc == 4, "reading SHAPE SIZE FOLDER");
  std::string shape = argv[1];
  long size = atol(argv[2]);
  Weights weights(shape == "model" ? size : 0, std::vector<float>(width * width));
  for (size_t layer = 0; layer < weights.size(); layer++)
    for (long at = 0; at < width * width; at++)
      weights[layer][at] = (layer + at % 251) / 1024.0f;

  MLIRContext *context = newContext();
  ImplicitLocOpBuilder b(UnknownLoc::get(context), context);
  ModuleOp module;
  double before = residentBytes();
  timed("create", [&] {
    module = ModuleOp::create(b);
    b.setInsertionPointToEnd(module.getBody());
    if (shape == "chain")
      chain(b, size);
    else if (shape == "model")
      model(b, weights);
    else
      for (long index = 0; index < size; index++)
        smallFunction(b, index);
  });
  printf("memory %f\n", residentBytes() - before);

  walk(module);
  timed("verify", [&] { require(succeeded(verify(module)), "verifying"); });
  for (const char *form : {"generic", "custom"})
    printAndParse(module, form, argv[3]);
  Operation *copy;
  timed("clone", [&] { copy = module->clone(); });
  std::vector<Operation *> ops;
  module.getBody()->walk<WalkOrder::PreOrder>([&](Operation *op) { ops.push_back(op); });
  timed("erase-each", [&] {
    for (Operation *op : llvm::reverse(ops))
      op->erase();
  });
  timed("erase-whole", [&] { copy->erase(); });
  fflush(stdout);
  _Exit(0);
}
