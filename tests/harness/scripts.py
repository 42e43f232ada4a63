"""Running a snippet in an interpreter of its own."""

import os
import subprocess
import sys
import textwrap


def run_python(*arguments, cwd=None, **environment):
    """What the interpreter prints. It must succeed. A variable that is None is unset."""
    variables = {name: value for name, value in (os.environ | environment).items() if value is not None}
    done = subprocess.run(
        [sys.executable, *arguments], cwd=cwd, env=variables, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


def run_source(source, **options):
    return run_python("-c", textwrap.dedent(source), **options)
