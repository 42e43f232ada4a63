"""Write the signatures of `_C_ops` from Paddle's headers, and the calls that test them: `--reference PYTHON`.

An entry is offered only if real Paddle was seen to run it, and if its row takes each argument that matters.
"""

import argparse
import json
import keyword
import re
import subprocess
import tempfile
from pathlib import Path

from paddle_adapter._C_ops import gradients, kernels, updates
from paddle_adapter._imports.recorded import names_in
from paddle_adapter.inference.operators import row_of

SIGNATURES = Path(kernels.__file__).with_name("signatures.txt")
RECORDED = Path(__file__).with_name("recorded.json")
WRITTEN = [*gradients.__all__, *kernels.__all__, *updates.__all__]
PUBLIC = names_in("paddle._C_ops")
"""The entries that are Paddle's public functions themselves, and so ours."""
UNLIKE = ["fused_bias_residual_layernorm"]  # on a CPU, its "variance" is the inverse deviation
# Hints, and requests for results that we always give. `place` and `output` are served for every entry.
NEEDLESS = """place output is_test infer_flags numeric_stable_mode num unbiased im2col_step input_size hidden_size
return_index return_inverse return_counts return_mask return_softmax output_channels hashtable_value
hashtable_index"""
NEEDLESS_IN = {"p_norm": "epsilon", "embedding": "sparse", "repeat_interleave": "output_size"}
NEEDLESS_IN["repeat_interleave_with_tensor_index"] = "output_size"
_DEFAULTS = {"true": "True", "false": "False", "paddle::none": "None", "DataType::UNDEFINED": "None"}


def default_of(kind, text):
    if "Place" in kind or text in _DEFAULTS:
        return _DEFAULTS.get(text, "None")
    if text.startswith("DataType::"):
        return f'"{text.removeprefix("DataType::").lower()}"'
    return re.sub(r"(?<=[\d.])[fL]\b", "", text).replace("{", "[").replace("}", "]")


def declarations(folder):
    """For each function, its count of results, and each parameter's default or an empty string."""
    found = {}
    for header in ("api.h", "fused_api.h"):
        for results, name, listed in re.findall(r"PADDLE_API (.*?) (\w+)\((.*)\);", (folder / header).read_text()):
            listed = re.sub(r"(, )?paddle::optional<[^=&]*> predefined_out.*", "", listed)
            parts = re.findall(r"([^=,]+) (\w+)(?: = (\{[^}]*\}|[^,]*))?(?:, |$)", listed)
            defaults = {key: text and default_of(kind, text) for kind, key, text in parts}
            found[name] = results.count("Tensor"), defaults
    return found


def fits(name, parameters, count):
    row, listed = row_of(name), list(parameters)
    if len(listed) < len(row.inputs):
        return False
    inputs = [given.name if given.name in listed else listed[at] for at, given in enumerate(row.inputs)]
    attributes = {given.name for given in row.attributes}
    unused = set(listed) - {*inputs, *attributes, *NEEDLESS.split(), NEEDLESS_IN.get(name)}
    return not unused and attributes <= set(listed) and count >= row.results


def signature(name, parameters, count):
    named = {f"{key}_" if keyword.iskeyword(key) else key: default for key, default in parameters.items()}
    return f"{name}({', '.join([f'{key}={text}' if text else key for key, text in named.items()])}) -> {count}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reference", required=True, help="an interpreter that has PaddlePaddle")
    parser.add_argument("--calls", type=int, default=2, help="how many to keep for each entry")
    options = parser.parse_args()
    (headers,) = Path(options.reference).parents[1].glob("lib/*/site-packages/paddle/include/paddle/phi/api/include")
    declared = {
        name: signature(name, parameters, count)
        for name, (count, parameters) in declarations(headers).items()
        if name not in {*WRITTEN, *PUBLIC, *UNLIKE} and row_of(name) and fits(name, parameters, count)
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "calls.json")
        subprocess.run([options.reference, "-E", "-m", "entries.spy", path, *declared, *WRITTEN], check=True)
        calls = dict(sorted(json.loads(path.read_text()).items()))
    lines = [declared[name] for name in calls if name in declared]
    SIGNATURES.write_text("\n".join(["# Written by `nox -s record_entries`.", *lines, ""]), encoding="utf-8")
    rows = [f'"{name}": {json.dumps(found[: options.calls], separators=(",", ":"))}' for name, found in calls.items()]
    RECORDED.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")
    print("Never called:", *sorted(declared.keys() - calls.keys()))


if __name__ == "__main__":
    main()
