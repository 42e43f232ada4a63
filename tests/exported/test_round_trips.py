"""Every case that has a static form is exported to Paddle's format and read again, or is refused by name."""

import re
from pathlib import Path

import pytest

from exported.round_trips import NoProgram, check_on_our_reader, export, has_static_form, refused_ops
from harness.cases import for_cases, table, table_names
from paddle_adapter.core import current_backend

pytestmark = pytest.mark.skipif(current_backend().name != "numpy", reason="the files are the same on every backend")
_PAGE = (Path(__file__).parents[2] / "docs" / "export.md").read_text(encoding="utf-8")
LISTED = set(re.findall(r"`(\w+)`", _PAGE.partition("### Refused in Paddle's format")[2].partition("\n#")[0]))
CALLERS = {"rescaled": "_to_mel|mel_to_", "with_slopes": "_kl_expfamily", "normal_noise": r"Normal\(.*(c\(|j)"}
"""What a case calls to reach an op that has no public name."""


def refusals(case, prefix):
    try:
        check_on_our_reader(case, prefix, export(case, prefix, is_dynamic=True))
    except NotImplementedError as error:
        if "cannot be exported" not in str(error):
            raise
        return refused_ops(error)
    return set()


@for_cases(without=["eager"])
def test_round_trip(case, tmp_path):
    try:
        assert refusals(case, str(tmp_path / "case")) <= LISTED, "docs/export.md does not list it"
    except NoProgram:
        pytest.skip("it has no static form")


@pytest.mark.parametrize("name", sorted(LISTED))
def test_each_listed_op_is_refused_in_some_case(name, tmp_path):
    cases = [case for topic in table_names() for case in table(topic) if has_static_form(case)]
    for case in [case for case in cases if re.search(CALLERS.get(name, name), case.source)]:
        try:
            if name in refusals(case, str(tmp_path / "case")):
                return
        except NoProgram:
            continue
    pytest.fail(f"docs/export.md lists {name}, which is exported")
