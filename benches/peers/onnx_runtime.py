"""usage: onnx_runtime.py MODEL.onnx PROGRAM.mlir

Prints the least CPU time of a call on one thread, and then the first row of the model's result. The inputs are the
tensors of integers that the program's `main` starts with.
"""
import itertools, json, re, sys, time

import numpy, onnxruntime

CALLS = 10

model, program = sys.argv[1:]
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
session = onnxruntime.InferenceSession(model, options)
with open(program) as lines:
    main = itertools.dropwhile(lambda line: "func.func @main" not in line, lines)
    constants = filter(None, (re.search(r"dense<(.*)> : tensor<([\dx]+)xi64>", line) for line in main))
    inputs = {
        wanted.name: numpy.full([int(size) for size in found[2].split("x")], json.loads(found[1]), numpy.int64)
        for wanted, found in zip(session.get_inputs(), constants)
    }

times = []
for _ in range(CALLS):
    start = time.process_time()
    result = session.run(None, inputs)[0]
    times.append(time.process_time() - start)
print(min(times), *result[0, 0], sep="\n")
