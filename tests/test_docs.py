"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

from harness.scripts import run_python

ROOT = Path(__file__).parents[1]
PAGES = {str(page.relative_to(ROOT)): page for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])}


def examples(name):
    """A page's ```python blocks. Fragments that cannot run alone are marked ```py."""
    return re.findall(r"^```python\n(.*?)^```", PAGES[name].read_text(encoding="utf-8"), re.S | re.M)


@pytest.mark.needs("strided_views")
@pytest.mark.parametrize("name", list(filter(examples, PAGES)))
def test_examples_run(name, tmp_path):
    source = "\n".join(examples(name))
    if "spawn" in source or "torch" in source:
        pytest.importorskip("torch")
    if "onnx" in source:
        pytest.importorskip("onnxruntime")
    (tmp_path / "page.py").write_text(f"{source}\nprint('finished')", encoding="utf-8")
    assert run_python("page.py", cwd=tmp_path).endswith("finished")


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_to_files(name):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", PAGES[name].read_text(encoding="utf-8"))
    assert [target for target in targets if not (PAGES[name].parent / target).exists()] == []


@pytest.mark.needs("strided_views")
def test_the_digits_example_trains_exports_and_serves(tmp_path):
    pytest.importorskip("sklearn")
    pytest.importorskip("onnxruntime")
    report = run_python(ROOT / "docs" / "examples" / "digits.py", tmp_path / "digits")
    assert float(re.findall(r"([\d.]+)%", report)[-1]) >= 97
    served = run_python(ROOT / "docs" / "examples" / "serve_digits.py", tmp_path / "digits")
    assert [float(share) >= 97 for share in re.findall(r"([\d.]+)%", served)] == [True, True]
    assert float(served.split()[-1]) < 1e-4
