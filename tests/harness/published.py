"""Tiny made-up datasets in the published layouts, and what real Paddle and we read from them."""

import gzip
import io
import tarfile
import tempfile
import wave
import zipfile
from contextlib import ExitStack
from pathlib import Path
from unittest import mock

import numpy as np

import paddle

_PAIRS = "a cat sat\teine katze saß\nno tab here\na dog sat down\tein hund saß\n" + "a " * 79 + "\tlang\n"
_SPLITS = {"train": _PAIRS, "test": "a bird sat\teine amsel saß\n"}
FILES = {
    "Imdb": {
        "aclImdb/train/neg/1_1.txt": "Bad, BAD film!\n",
        "aclImdb/train/pos/0_9.txt": "A good film; it's good.<br />",
        "aclImdb/train/unsup/0_0.txt": "odd odd odd",
        "aclImdb/test/pos/0_8.txt": "a café, a film",
    },
    "Imikolov": {
        "./simple-examples/data/ptb.train.txt": " the cat sat \n the <unk> cat ran far \n hi \n",
        "./simple-examples/data/ptb.valid.txt": " the <unk> dog \n",
        "./simple-examples/data/ptb.test.txt": " the bird \n the cat sat down \n",
    },
    "WMT14": {
        "wmt14/src.dict": "<s>\n<e>\n<unk>\na\nsat\ncat\n",
        "wmt14/trg.dict": "<s>\n<e>\n<unk>\nsaß\neine\nhund\n",
        **{f"wmt14/{mode}/{mode}": text for mode, text in _SPLITS.items()},
    },
    "WMT16": {f"wmt16/{mode}": text for mode, text in _SPLITS.items()},
    "Movielens": {
        "ml-1m/movies.dat": "1::Toy Café (1995)::Comedy|Drama\n7::Toy (Le) (1990)::Drama\n".encode("latin-1"),
        "ml-1m/users.dat": "1::F::1::10::48067\n2::M::56::16::70072\n",
        "ml-1m/ratings.dat": "1::1::5::978300760\n1::7::3::9783\n2::7::1::9783\n2::1::4::9783\n2::1::2::9783\n",
    },
    "Conll05st": {
        "conll05st-release/test.wsj/words/test.wsj.words.gz": gzip.compress(b"I\nsaw\nhim\nrun\nby\n\nHi\n\n"),
        "conll05st-release/test.wsj/props/test.wsj.props.gz": gzip.compress(
            b"- (A0*) *\nsee (V*) *\n- (A1* (A0*)\nrun * (V*)\n- *) *\n\n-\n\n"
        ),
    },
}
CONLL_LISTS = ["<unk>\nbos\neos\nI\nsaw\nrun\n", "run\nsee\n", "B-A0\nI-A0\nB-A1\nI-A1\nB-V\nO\n", ""]


def packed(path, files):
    """The path of a new archive of these files: a zip file if it is named so, and else a tar file."""
    contents = {name: text.encode() if isinstance(text, str) else text for name, text in files.items()}
    with zipfile.ZipFile(path, "w") if path.suffix == ".zip" else tarfile.open(path, "w:gz") as archive:
        for name, content in contents.items():
            if path.suffix == ".zip":
                archive.writestr(name, content)
            else:
                entry = tarfile.TarInfo(name)
                entry.size = len(content)
                archive.addfile(entry, io.BytesIO(content))
    return str(path)


def _plain(path, text):
    path.write_text(text)
    return str(path)


def texts(name, **settings):
    with tempfile.TemporaryDirectory() as home, mock.patch("paddle.dataset.common.DATA_HOME", home):
        folder = Path(home)
        (folder / "wmt16").mkdir()  # Paddle writes its dictionaries there
        if name == "UCIHousing":
            paths = [_plain(folder / "data", " ".join(map(str, np.random.default_rng(0).integers(0, 99, 84) / 4)))]
        else:
            paths = [packed(folder / ("data.zip" if name == "Movielens" else "data.tgz"), FILES[name])]
        if name == "Conll05st":
            paths += [_plain(folder / str(at), text) for at, text in enumerate(CONLL_LISTS)]
        return getattr(paddle.text, name)(*paths, **settings)


def spelt(ids, numbers):
    """Paddle numbers some words in the order of a set, so these are compared by name."""
    words = {number: word for word, number in numbers.items()}
    return " ".join([words[number] for number in ids])


def _sound(seed):
    with wave.open(file := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(np.random.default_rng(seed).integers(-9999, 9999, 24, "int16").tobytes())
    return file.getvalue()


SOUNDS = {
    "ESC-50-master/meta/esc50.csv": b"filename,fold,target,category,esc10,src_file,take\n"
    b"1-a.wav,1,0,dog,True,7,A\n2-b.wav,2,14,birds,False,8,A\n2-c.wav,2,49,saw,False,9,B\n",
    **{f"ESC-50-master/audio/{name}.wav": _sound(at) for at, name in enumerate(["1-a", "2-b", "2-c"])},
    **{
        f"TESS_Toronto_emotional_speech_set/OAF_{mood}/OAF_back_{mood}.wav": _sound(at)
        for at, mood in enumerate(["angry", "ps", "sad"])
    },
}


def sounds(name, *args, **settings):
    """The samples, in the order of their labels."""
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        for path, content in SOUNDS.items():
            Path(home, path).parent.mkdir(parents=True, exist_ok=True)
            Path(home, path).write_bytes(content)
        for module in ("dataset.common", f"audio.datasets.{name.lower()}"):
            stack.enter_context(mock.patch(f"paddle.{module}.DATA_HOME", home, create=True))
        data = getattr(paddle.audio.datasets, name)(*args, **settings)
        return sorted([data[at] for at in range(len(data))], key=lambda sample: sample[1])


def samples(data):
    return [data[at] for at in range(len(data))]
