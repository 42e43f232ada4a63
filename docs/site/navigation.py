"""The sidebar. It is added while the site builds, so that the pages stay plain Markdown."""

from sphinx.application import Sphinx

USING = "command checkpoints export deployment static distributed backends"
COMPARING = "differences coverage clients performance robustness"


def toctree(pages: list[str], option: str = "") -> str:
    return "\n".join(["", "```{toctree}", ":hidden:", *filter(None, [option]), "", *pages, "```", ""])


def sections(pages: set[str]) -> dict[str, list[str]]:
    """A page under docs/ that no section names goes at the end of the first."""
    listed = {
        "Using it": [f"docs/{name}" for name in USING.split()],
        "Beside Paddle": [f"docs/{name}" for name in COMPARING.split()],
        "Reference": ["docs/reference/index"],
        "The project": ["docs/architecture", "CONTRIBUTING", "CHANGELOG"],
    }
    listed["Using it"] += sorted({page for page in pages if page.count("/") == 1}.difference(*listed.values()))
    return listed


def append_navigation(app: Sphinx, page: str, source: list[str]) -> None:
    """The front page lists the sections, and any other page the folder of its own name."""
    pages = app.env.found_docs
    if page == app.config.root_doc:
        source[0] += "".join([toctree(names, f":caption: {caption}") for caption, names in sections(pages).items()])
    elif inner := sorted([f"/{other}" for other in pages if other.startswith(f"{page}/")]):
        source[0] += toctree(inner)
