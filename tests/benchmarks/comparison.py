"""Running a contender in a process of its own, and printing its figures beside real Paddle's."""

import os
import re
import statistics
import subprocess
import sys
from pathlib import Path

from benchmarks import operations

# The kernels that Paddle generates itself obey no variable. On AMD processors MKL ignores its own, and has no AVX-512.
AVX2_CAPS = {
    "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR",  # as NumPy names them since 2.4
    "OPENBLAS_CORETYPE": "Haswell",
    "ATEN_CPU_CAPABILITY": "avx2",
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "DNNL_MAX_CPU_ISA": "AVX2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
}


def processor(avx2=False):
    """Its name, and the widest vectors that the contenders may use."""
    facts = dict(re.findall(r"^(.*?)\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE))
    flags = facts.get("flags", "").split()
    vectors = "AVX-512" if "avx512f" in flags else "AVX2" if "avx2" in flags else "no AVX2"
    return f"{facts.get('model name', os.uname().machine)}, {'capped at AVX2' if avx2 else vectors}"


def output_of(python, arguments, threads, backend=None, avx2=False):
    environment = {name: value for name, value in os.environ.items() if name not in AVX2_CAPS}
    environment |= dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], str(threads))
    if avx2:
        environment |= AVX2_CAPS
    if backend:
        environment["PADDLE_BACKEND"] = backend
    else:
        environment.pop("PYTHONPATH", None)
    done = subprocess.run(
        [python, *arguments], env=environment, cwd=Path(__file__).parents[1], capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout.splitlines()[-1]


def shown(value):
    if value > 1e5:
        return f"{value / 2**20:.0f} MiB"
    return f"{value * 1e6:.2f} us" if value < 1e-3 else f"{value * 1e3:.1f} ms"


def report(group, columns, avx2=False):
    reference, *others = columns
    title = f"{group} ({processor(avx2)})"
    print(f"\n{title:48}{reference:>12}" + "".join(f"{name:>21}" for name in others))
    for name, base in columns[reference].items():
        found = [columns[other].get(name) for other in others]
        cells = [f"{shown(value):>13}{base / value:7.2f}x" if value else " " * 21 for value in found]
        print(f"{name[-47:]:48}{shown(base):>12}" + "".join(cells))
    if group not in ("start", "memory") and columns[reference]:
        _print_mean("geometric mean", list(columns[reference]), columns)
        if group == "small" and (most_used := list(filter(operations.is_most_used, columns[reference]))):
            _print_mean(f"of the {len(most_used)} with the most used ops", most_used, columns)


def _print_mean(title, names, columns):
    reference, *others = columns.values()
    means = [
        statistics.geometric_mean([reference[name] / other[name] for name in names if name in other])
        for other in others
    ]
    print(f"{title:60}" + "".join(f"{mean:20.2f}x" for mean in means))
