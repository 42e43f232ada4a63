import shutil
import zipfile

import pytest

from exported.op_cases import ARCHIVE, FLUID_ARCHIVE, OLD_ARCHIVE, key_of


@pytest.fixture(scope="session")
def exports(tmp_path_factory):
    """A folder with what real Paddle exported for each line of ops.txt."""
    folder = tmp_path_factory.mktemp("exports")
    with zipfile.ZipFile(ARCHIVE) as archive:
        archive.extractall(folder)
    return folder


@pytest.fixture(scope="session")
def old_exports(tmp_path_factory):
    """The same from earlier releases, as .pdmodel files, and for old_ops.txt and fluid_ops.txt too."""
    folder = tmp_path_factory.mktemp("old_exports")
    for path in (OLD_ARCHIVE, FLUID_ARCHIVE):
        with zipfile.ZipFile(path) as archive:
            archive.extractall(folder)
    return folder


@pytest.fixture
def classifier(exports, tmp_path):
    """The prefix of a private copy of a small CNN, from [N, 4, H, W] to [N, 3]."""
    for path in exports.glob(f"{key_of('layer(classifier)(x)')}.*"):
        shutil.copy(path, tmp_path / f"模型 v1.0{path.suffix}")
    return tmp_path / "模型 v1.0"
