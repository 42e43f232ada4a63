"""A backend in a package of its own, made of the two snippets in docs/backends.md."""

import os
import re
import tomllib
from pathlib import Path

import pytest

import paddle
from harness.old_numpy import needs_numpy_2
from harness.scripts import run_source

TESTS = Path(__file__).parents[1]
CHECK = """
    import paddle
    from harness import checks
    from harness.cases import table, table_names

    cases = [case for name in table_names() for case in table(name) if "nostrict" not in case.flags]
    for case in cases:
        try:
            (checks.check_error if case.error else checks.check_values)(case)
        except BaseException as error:
            print(case, repr(error)[:300])
    print(type(paddle.ones([1])._backend).__module__, len(cases) > 1500)
"""


@pytest.mark.skipif(paddle.get_backend() != "numpy", reason="it runs on a backend of its own, so once is enough")
@needs_numpy_2  # its arrays must promote as the standard says
def test_it_is_found_by_its_entry_point_and_passes_the_tables(tmp_path):
    section = (TESTS.parent / "docs" / "backends.md").read_text(encoding="utf-8").partition("## Writing one")[2]
    snippets = dict(re.findall(r"```(\w+)\n(.*?)```", section, re.DOTALL))
    ((group, entries),) = tomllib.loads(snippets["toml"])["project"]["entry-points"].items()
    ((name, target),) = entries.items()
    package = target.partition(":")[0]
    # What pip leaves behind when it installs the package.
    (tmp_path / f"{package}.py").write_text(snippets["python"])
    (record := tmp_path / f"{package}-1.dist-info").mkdir()
    (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1\n")
    (record / "entry_points.txt").write_text(f"[{group}]\n{name} = {target}\n")
    path = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])
    assert run_source(CHECK, cwd=TESTS, PYTHONPATH=path, PADDLE_BACKEND=name) == f"{package} True"
