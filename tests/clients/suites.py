"""Running a client's own tests, and comparing which of them pass with real Paddle."""

import json
import sys

SUITES = {
    "einops": ("einops.tests", {"EINOPS_TEST_BACKENDS": "paddle"}),
    "tensorly": ("tensorly", {"TENSORLY_BACKEND": "paddle"}),
}
PLUGINS = ["-p", "clients.offline", "-p", "clients.recorder", "-p", "no:cacheprovider"]


def outcomes(client, folder, side):
    file = folder / f"{side.name}.json"
    if not file.exists():
        package, variables = SUITES[client]
        done = side.run(folder, "-m", "pytest", *PLUGINS, "--pyargs", package, f"--record={file}", **variables)
        if done.returncode not in (0, 1) or not file.exists():
            file.unlink(missing_ok=True)
            sys.exit(f"{client} on {side.name} stopped:\n{done.stdout[-3000:]}{done.stderr[-3000:]}")
    return json.loads(file.read_text())


def compare(client, folder, sides, pattern):
    """Yield for each side, real Paddle first: its result in words, its time, and its differences."""
    expected = outcomes(client, folder, sides[0])["passed"]
    for side in sides:
        found = outcomes(client, folder, side)
        differences = [f"{name} does not pass" for name in expected if name not in found["passed"]]
        seconds = sum(found["passed"].get(name, 0) for name in expected)
        yield f"{len(found['passed'])} pass, {len(found['failed'])} fail", seconds, differences
