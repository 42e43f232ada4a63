"""The site: the repository's Markdown as it reads in a checkout, and a reference made from the docstrings."""

import shutil
import sys
from pathlib import Path

from sphinx.application import Sphinx

sys.path.insert(0, str(Path(__file__).parent))

from navigation import append_navigation
from reference import write_reference

project = html_title = "paddle-adapter"
extensions = ["myst_parser"]
root_doc = "README"
include_patterns = ["*.md", "docs/**"]
exclude_patterns = [".*", "adapter", "backends", "build", "tests"]
myst_heading_anchors = 4
default_role = "literal"
smartquotes = False  # prose quotes strings that readers will type
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_static_path = ["static"]
html_css_files = ["manual.css"]
html_copy_source = html_show_copyright = html_use_index = html_domain_indices = False


def copy_front_page(app: Sphinx, error: Exception | None) -> None:
    if error is None:
        shutil.copy(app.outdir / "README.html", app.outdir / "index.html")


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", lambda app: write_reference(app.srcdir / "docs" / "reference"))
    app.connect("source-read", append_navigation)
    app.connect("build-finished", copy_front_page)
