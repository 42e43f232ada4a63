"""Language toolkits generate with a trained model and train a LoRA, on real Paddle and on each backend.

Each client has a plain virtual environment, which holds it and paddle-adapter. torch joins them after the run on NumPy.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import venv
from pathlib import Path

# The clients do not import without these pins, on real Paddle either.
CLIENTS = {
    "paddleformers": ["paddleformers==1.2.0", "pyarrow<26"],
    "paddlenlp": ["paddlenlp==3.0.0b4", "pyarrow<26", "aistudio-sdk==0.2.6"],
}
HERE = Path(__file__).parent
ROOT = HERE.parents[1]
LOSS_TOLERANCE = 0.05  # we compute in the model's bfloat16, and real Paddle in float32


def pip(python, *arguments):
    subprocess.run([python, "-m", "pip", "-q", "--disable-pip-version-check", *arguments], check=True)


def run(python, script, *arguments, **variables):
    environment = {key: value for key, value in os.environ.items() if key not in ("PYTHONPATH", "PADDLE_BACKEND")}
    done = subprocess.run(
        [python, HERE / script, *arguments], env=environment | variables, capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(f"{script} {arguments[0]} failed with {variables}:\n{done.stderr[-3000:]}")
    return done.stdout


def use(python, client, options, **variables):
    return json.loads(run(python, "use.py", client, options.cache / "out", **variables).splitlines()[-1])


def agrees(found, expected):
    pairs = zip(found["losses"], expected["losses"], strict=True)
    learns = found["losses"][1] < found["losses"][0] and all([math.isclose(*x, rel_tol=LOSS_TOLERANCE) for x in pairs])
    return found["tokens"] == expected["tokens"] and learns and found["kept"]


def check(client, options):
    home = options.cache / client
    python = home / "bin" / "python"
    if not python.exists():
        venv.create(home, with_pip=True)
    pip(python, "install", "--editable", ROOT, *CLIENTS[client])
    for writer, reader in [(python, options.reference), (options.reference, python)]:
        run(writer, "exchange.py", "write", options.cache / "sharded")
        run(reader, "exchange.py", "read", options.cache / "sharded")
    # Real Paddle borrows the client from that environment. An editable install, as ours is, is not found this way.
    (libraries,) = home.glob("lib/*/site-packages")
    sides = {"paddle": use(options.reference, client, options, PYTHONPATH=str(libraries))}
    sides["numpy"] = use(python, client, options)
    pip(python, "install", options.torch)
    sides["torch"] = use(python, client, options, PADDLE_BACKEND="torch")
    print(f"{CLIENTS[client][0]}: sharded checkpoints pass both ways")
    for side, found in sides.items():
        seconds = ", ".join([f"{name} {value:.2f} s" for name, value in found["seconds"].items()])
        verdict = "passes" if agrees(found, sides["paddle"]) else f"FAILS, with {found}"
        print(f"  {side}: {found['text']!r}, losses {found['losses']}; {seconds}; {verdict}")
    return all([agrees(found, sides["paddle"]) for found in sides.values()])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clients", nargs="*", default=list(CLIENTS), help=f"some of {', '.join(CLIENTS)}")
    parser.add_argument("--reference", required=True, help="an interpreter that has PaddlePaddle")
    parser.add_argument("--torch", required=True, help="the requirement to install")
    parser.add_argument("--cache", type=lambda path: Path(path).resolve(), default=ROOT / "build" / "language-models")
    options = parser.parse_args()
    return int(not all([check(client, options) for client in options.clients]))


if __name__ == "__main__":
    sys.exit(main())
