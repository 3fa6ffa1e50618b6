"""Compares ods with the tools of other projects, on a sample of their own test files.

A piece of a test file counts only if the project's tool accepts it, since a tool from PyPI is older or newer than the
checkout. The check fails if the tool reads our print as other IR, or if ods refuses the tool's generic form.
"""

import argparse
import importlib
import multiprocessing
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

OVERLAYS = Path(__file__).resolve().parent.parent / "overlays"
MLIR_INCLUDE = Path(os.environ.get("MLIR_PREFIX", "/usr/lib/llvm-22")) / "include"
SEPARATOR = "// -----\n"


@dataclass
class Project:
    name: str
    includes: list
    # Patterns for the files of its dialects. Like the includes, they start at the folder of all checkouts.
    dialects: list
    # The Python package that has its MLIR.
    package: str = ""


STABLEHLO = ["stablehlo/stablehlo/dialect/StablehloOps.td", "stablehlo/stablehlo/dialect/ChloOps.td"]
PROJECTS = [
    Project("stablehlo", ["stablehlo"], STABLEHLO, "jaxlib.mlir"),
    Project("torch-mlir", ["torch-mlir/include"], ["torch-mlir/include/*/Dialect/*/IR/T*Ops.td"], "torch_mlir"),
    Project("heir", ["heir"], []),
    Project(
        "iree",
        ["iree/compiler/src", "iree/llvm-external-projects/iree-dialects/include", "stablehlo"],
        [*STABLEHLO, "iree/compiler/src/**/IR/*Ops.td"],
        "iree.compiler",
    ),
    Project("circt", ["circt/include"], ["circt/include/circt/Dialect/**/*.td"], "pycde.circt"),
]


def new_context(package):
    context = importlib.import_module(f"{package}.ir").Context()
    if package == "jaxlib.mlir":
        importlib.import_module("jaxlib.mlir.dialects.stablehlo").register_dialect(context)
        importlib.import_module("jaxlib.mlir.dialects.chlo").register_dialect(context)
        registry = importlib.import_module(f"{package}.ir").DialectRegistry()
        importlib.import_module("jaxlib.mlir._mlir_libs._jax_mlir_ext").register_dialects(registry)
        context.append_dialect_registry(registry)
    elif package == "torch_mlir":
        importlib.import_module("torch_mlir.dialects.torch").register_dialect(context)
    elif package == "pycde.circt":
        importlib.import_module(package).register_dialects(context)
    return context


def send_generic_forms(package, texts, pipe):
    ir = importlib.import_module(f"{package}.ir")
    for text in texts:
        try:
            pipe.send(ir.Module.parse(text, new_context(package)).operation.get_asm(print_generic_op_form=True))
        except ir.MLIRError:
            pipe.send(None)


def their_prints(package, texts):
    """The generic form of each text, or None if it is refused. A tool runs apart from us, as some texts crash it."""
    prints = []
    while len(prints) < len(texts):
        ours, theirs = multiprocessing.Pipe(duplex=False)
        tool = multiprocessing.Process(target=send_generic_forms, args=(package, texts[len(prints) :], theirs))
        tool.start()
        theirs.close()
        try:
            while len(prints) < len(texts):
                prints.append(ours.recv())
        except EOFError:
            prints.append(None)
        tool.join()
        if tool.exitcode > 0:
            sys.exit(f"`{package}` does not run")
    return prints


def our_prints(command, texts):
    """What `ods opt` prints for each text, which is blank if it is refused, and all its errors."""
    run = subprocess.run(command, input=SEPARATOR.join(texts), capture_output=True, text=True)
    prints = run.stdout.split(SEPARATOR)
    if run.returncode not in (0, 1) or len(prints) != len(texts):
        sys.exit(run.stderr)
    return [text.strip() for text in prints], re.findall(r"error: (.*)", run.stderr)


def without_positions(text):
    """CIRCT keeps the positions of a module's ports in an attribute, and those move when a file is printed."""
    return text and re.sub(r'(?m)^#loc\d* = .*\n|#loc\d*|loc\("-":\d+:\d+\)', "", text)


def pieces(checkout):
    """The name and the text of each piece of each test file, but those that should be refused."""
    for path in sorted(checkout.rglob("*.mlir")):
        for number, piece in enumerate(re.split(r"(?m)^\s*// -----.*$", path.read_text(errors="replace"))):
            text = re.sub(r"(?m)^\s*//.*$", "", piece).replace("// -----", "//")
            if text.strip() and "expected-error" not in piece:
                yield f"{path.relative_to(checkout)}#{number}", text + "\n"


def include_flags(project, home):
    return [f"-I{folder}" for folder in [*(home / folder for folder in project.includes), MLIR_INCLUDE]]


def root_files(project, home):
    """The files of a project's dialects that no other of them includes."""
    files = sorted(path for pattern in project.dialects for path in home.glob(pattern))
    files = [path for path in files if not re.search(r"Pass|Canonical|Folds|Interfaces|Annotations", path.name)]
    included = {name for path in files for name in re.findall(r'(?m)^include "(.*)"', path.read_text())}
    is_included = lambda path: any(str(path).endswith(f"/{name}") for name in included)
    return [path for path in files if not is_included(path)]


def compare(project, args):
    """Prints the counts of a project, and returns its failures."""
    roots = root_files(project, args.home)
    owners = dict.fromkeys(["upstream", *(root.relative_to(args.home).parts[0] for root in roots)])
    command = [args.ods, "opt", "--split-input-file", *include_flags(project, args.home)]
    command += [f"--overlay={OVERLAYS / owner}.toml" for owner in owners] + [f"--dialect={root}" for root in roots]

    sample = list(pieces(args.home / project.name))[:: args.every]
    generic = their_prints(project.package, [text for _, text in sample])
    valid = [(name, text, wanted) for (name, text), wanted in zip(sample, generic) if wanted]
    if not valid:
        return [f"{project.name}: its tool accepts no piece"]
    printed, _ = our_prints(command, [text for _, text, _ in valid])
    read = [(name, ours, wanted) for (name, _, wanted), ours in zip(valid, printed) if ours]
    again = their_prints(project.package, [ours for _, ours, _ in read])
    failures = [
        f"{project.name}: its tool reads our print of {name} as other IR, or not at all"
        for (name, _, wanted), got in zip(read, again)
        if without_positions(got) != without_positions(wanted)
    ]
    same = len(read) - len(failures)
    print(f"{project.name}: its tool accepts {len(valid)} of {len(sample)} pieces")
    print(f"{project.name}: we read {len(read)} of those, and its tool gets the same IR from {same} of our prints")

    if project.name == "circt":
        printed, errors = our_prints([*command, "--allow-unregistered-dialect"], [wanted for *_, wanted in valid])
        print(f"{project.name}: we read {sum(map(bool, printed))} of its {len(valid)} generic forms")
        failures += [f"{project.name}: in a generic form, {error}" for error in errors]
    return failures


def count_rules(project, args):
    """Prints how many of a project's rules need no Rust."""
    kept, left_out = 0, 0
    for path in sorted((args.home / project.name).rglob("*.td")):
        # A file that includes nothing is a part of another, and is counted there.
        if not re.search(r'(?ms)^include ".*:\s*Pat(tern)?\s*<', path.read_text()):
            continue
        command = [args.ods, "gen", path, *include_flags(project, args.home), "--emit"]
        rules, notes = (subprocess.check_output([*command, what], text=True) for what in ("rules", "unchecked"))
        kept += len(rules.splitlines())
        left_out += len(set(re.findall(r"'rule (.*?)'", notes)))
    print(f"{project.name}: {kept} of {kept + left_out} rules need no Rust")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ods", type=Path, help="the `ods` command")
    parser.add_argument("home", type=Path, help="the folder that has a checkout of each project")
    parser.add_argument("--every", type=int, default=10, metavar="N", help="take every Nth piece")
    parser.add_argument("--only", choices=[project.name for project in PROJECTS], help="check just this project")
    args, failures = parser.parse_args(), []
    for project in PROJECTS:
        if args.only in (None, project.name):
            count_rules(project, args)
            failures += compare(project, args) if project.package else []
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    main()
