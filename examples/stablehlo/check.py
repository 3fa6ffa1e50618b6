"""Checks `stablehlo-opt` against JAX: it prints each program as JAX did, and `--simplify` changes no result.

usage: python check.py path/to/stablehlo-opt
"""

import difflib
import subprocess
import sys

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax.extend import backend


def opt(text, *flags):
    return subprocess.run([sys.argv[1], *flags], input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def run(text, *arguments):
    client = backend.get_backend()
    program = client.compile_and_load(text, client.devices()[:1], backend.get_compile_options(1, 1))
    return program.execute([jax.device_put(argument) for argument in arguments])


def attention(q, k, v):
    scores = jnp.einsum("bqd,bdk->bqk", q, k.transpose(0, 2, 1)) / np.sqrt(q.shape[-1])
    return jax.nn.softmax(jnp.where(jnp.tri(scores.shape[-1], dtype=bool), scores, -jnp.inf)) @ v


def convolve(x, k):
    x, k = x.transpose(0, 3, 1, 2), k.transpose(3, 2, 1, 0)
    y = lax.conv_general_dilated(x, k, (2, 1), ((1, 0), (0, 2)), rhs_dilation=(1, 2))
    return lax.reduce_window(y, -jnp.inf, lax.max, (1, 1, 2, 2), (1, 1, 1, 1), "SAME")


def loss(x, w):
    return jnp.mean(jax.nn.gelu(x @ w.T) ** 2)


def loops(x):
    total, rows = lax.scan(lambda total, row: (total + row, jnp.sum(total * row)), x[0], x)
    halved = lax.while_loop(lambda y: jnp.max(jnp.abs(y)) > 0.1, lambda y: lax.fori_loop(0, 2, lambda _, z: z / 2, y), total)
    return rows, lax.switch(jnp.argmin(rows) % 3, [jnp.sin, jnp.cos, lax.erf], halved)


def indexing(x):
    order = jnp.argsort(x[:, 0])
    return x[order, ::2], x.at[order[:2]].mul(3.0), jnp.take_along_axis(x, jnp.argsort(x), 1), lax.top_k(x, 2)


def shapes(x):
    padded = jnp.pad(x, ((1, 0), (2, 1)))
    return jnp.concatenate([x, x[::-1]]).T.T, padded.reshape(-1).reshape(1, -1), jnp.cumsum(x, 1), jnp.clip(x, -1, 1)


def numbers(x):
    bits = lax.bitcast_convert_type(x, jnp.uint32)
    rounded = lax.reduce_precision(x, 5, 10), x.astype(jnp.bfloat16).astype(jnp.float32), jnp.round(x)
    return rounded, lax.population_count(bits >> 3), jnp.fft.fft(lax.complex(x, -x)).imag, jnp.isfinite(x), jnp.arcsinh(x)


def algebra(x):
    square = jnp.dot(x.T, x, precision="highest") + jnp.eye(4)
    return jnp.linalg.cholesky(square), jnp.linalg.solve(square, x[0]), jnp.linalg.det(square)


GENERATORS = ["threefry2x32", "rbg"]

# Each function, the shapes of its arguments, and whether `--simplify` should leave no transpose in it.
CASES = [
    (jnp.add, [(4,), (4,)], True),
    (attention, [(2, 3, 4)] * 3, True),
    (convolve, [(1, 8, 8, 3), (3, 2, 3, 4)], True),
    (jax.grad(lambda x, k: convolve(x, k).sum(), (0, 1)), [(1, 8, 8, 3), (3, 2, 3, 4)], False),
    (loss, [(5, 4), (3, 4)], True),
    (jax.value_and_grad(loss, 1), [(5, 4), (3, 4)], False),
    (loops, [(5, 4)], True),
    (indexing, [(5, 4)], True),
    (shapes, [(5, 4)], True),
    (numbers, [(5, 4)], True),
    (algebra, [(5, 4)], False),
    (lambda x: [x + jax.random.normal(jax.random.key(0, impl=it), x.shape) for it in GENERATORS], [(5, 4)], True),
]

if __name__ == "__main__":
    random = np.random.default_rng(0)
    for function, sizes, loses_transposes in CASES:
        arguments = [random.normal(size=size).astype(np.float32) for size in sizes]
        text = jax.jit(function).lower(*arguments).as_text()
        changes = difflib.unified_diff(text.strip().splitlines(), opt(text).strip().splitlines(), n=0, lineterm="")
        if changes := "\n".join(changes):
            sys.exit(changes)
        simplified = opt(text, "--simplify")
        assert not (loses_transposes and "stablehlo.transpose" in simplified), simplified
        wanted = jax.tree.leaves(jax.jit(function)(*arguments))
        for got, want in zip(run(simplified, *arguments), wanted, strict=True):
            np.testing.assert_allclose(got, want, rtol=1e-4, atol=1e-5)
    print(f"{len(CASES)} programs print as JAX printed them, and give the same results after --simplify")
