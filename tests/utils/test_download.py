import gzip
import hashlib
import io
import logging
import os
import tarfile
import threading
import traceback
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import unquote

import pytest
from paddle.utils import download, fetching
from paddle.vision.models import pretrained

import paddle
from harness.scripts import run_source


class Handler(BaseHTTPRequestHandler):
    """Serves `server.files`: bodies, or (status, headers, body). A header that is None is left out."""

    def do_GET(self):
        self.server.requests += 1
        self.server.logins.append(self.headers["Authorization"])
        files, name = self.server.files, unquote(self.path[1:])
        entry = files.get(name, files.get(name.partition("?")[0], (404, {}, b"")))
        status, headers, body = entry if isinstance(entry, tuple) else (200, {}, entry)
        self.send_response(status)
        for key, value in ({"Content-Length": len(body)} | headers).items():
            if value is not None:
                self.send_header(key, str(value))
        self.end_headers()
        self.wfile.write(body[:-1] if self.server.requests <= self.server.failures else body)

    def log_message(self, *args):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(download, "WEIGHTS_HOME", str(tmp_path))
    monkeypatch.setattr(fetching, "_RETRY_PAUSE", 0)
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.requests, server.failures = {"w.bin": b"weights"}, 0, 0
        server.logins = []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def md5(data):
    return hashlib.md5(data).hexdigest()


def packed(kind, names):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") if kind == "zip" else tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name in names:
            archive.writestr(name, "") if kind == "zip" else archive.addfile(tarfile.TarInfo(name))
    return buffer.getvalue()


def test_a_file_is_fetched_once_with_a_progress_bar(server, tmp_path, capsys):
    for _ in range(2):
        assert download.get_weights_path_from_url(f"{server.url}/w.bin?v=a/b", md5(b"weights")) == str(
            tmp_path / "w.bin"
        )
    assert (server.requests, (tmp_path / "w.bin").read_bytes()) == (1, b"weights")
    assert "100%" in capsys.readouterr().err
    download.get_path_from_url(f"{server.url}/w.bin", tmp_path, check_exist=False)
    assert server.requests == 2


def test_a_damaged_copy_is_replaced_and_a_short_answer_is_retried(server, tmp_path):
    (tmp_path / "w.bin").write_bytes(b"old")
    server.failures = 2
    assert Path(download.get_weights_path_from_url(f"{server.url}/w.bin", md5(b"weights"))).read_bytes() == b"weights"


@pytest.mark.parametrize("name, failures, cause", [("w.bin", 0, "checksum"), ("w.bin", 9, "6 of 7"), ("no", 0, "404")])
def test_a_failure_names_its_cause_and_changes_nothing(server, tmp_path, name, failures, cause):
    (tmp_path / name).write_bytes(b"old")
    server.failures = failures
    with pytest.raises(RuntimeError, match=cause):
        download.get_weights_path_from_url(f"{server.url}/{name}", md5(b"other"))
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize("kind", ["zip", "tgz"])
@pytest.mark.parametrize(
    "names, content, inside", [(["a"], "a", ""), (["v1.0/a", "v1.0/b"], "v1.0", "b"), (["a", "b"], "pack", "b")]
)
def test_archives_are_unpacked(server, tmp_path, kind, names, content, inside):
    server.files[f"pack.{kind}"] = packed(kind, names)
    assert download.get_path_from_url(f"{server.url}/pack.{kind}", tmp_path, decompress=False).endswith(kind)
    assert download.get_path_from_url(f"{server.url}/pack.{kind}", tmp_path) == str(tmp_path / content)
    assert (tmp_path / content / inside).is_file()


@pytest.mark.parametrize("kind", ["zip", "tgz"])
def test_entries_stay_inside_their_folder(tmp_path, kind):
    archive = tmp_path / "inner" / "pack"
    archive.parent.mkdir()
    for name in ("../stray", str(tmp_path / "stray")):
        archive.write_bytes(packed(kind, ["fine", name]))
        with pytest.raises(ValueError, match="outside its folder"):
            download._decompress(archive)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["inner", "pack"]


def test_links_stay_inside_their_folder(tmp_path):
    link = tarfile.TarInfo("link")
    link.type, link.linkname = tarfile.SYMTYPE, "../elsewhere"
    with tarfile.open(tmp_path / "pack.tar", "w") as archive:
        archive.addfile(link)
    with pytest.raises(ValueError, match="safely"):
        download._decompress(tmp_path / "pack.tar")


def test_a_file_of_zeros_is_no_archive(server, tmp_path):
    server.files["zeros"] = bytes(2048)
    assert download.get_path_from_url(f"{server.url}/zeros", tmp_path) == str(tmp_path / "zeros")


def test_pretrained_weights(server, monkeypatch):
    source, buffer = paddle.vision.models.squeezenet1_1(num_classes=2), io.BytesIO()
    paddle.save(source.state_dict(), buffer)
    server.files["net.pdparams"] = buffer.getvalue()
    monkeypatch.setitem(pretrained.model_urls, "squeezenet1_1", (f"{server.url}/net.pdparams", md5(buffer.getvalue())))
    model = paddle.vision.models.squeezenet1_1(pretrained=True, num_classes=2)
    assert all(paddle.equal_all(a, b) for a, b in zip(model.parameters(), source.parameters()))


def test_addresses():
    assert [download.is_url(path) for path in ("https://a/b", "http://a", "file:///a", "a")] == [
        True,
        True,
        False,
        False,
    ]
    assert download._get_unique_endpoints(["b:2", "a:9", "b:1"]) == {"a:9", "b:1"}


GZIP = {"Content-Encoding": "gzip"}


def fetched(server, name, **options):
    return Path(download.get_weights_path_from_url(f"{server.url}/{name}", **options))


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((202, {}, b"come back later"), "202 Accepted"),
        ((204, {}, b""), "204"),
        ((206, {}, b"wei"), "206"),
        ((304, {}, b""), "304"),
        ((302, {"Location": "/w.bin"}, b""), "redirects"),
        ((200, {}, b"\n<!DOCTYPE html><title>Sign in</title>"), "web page"),
        ((200, GZIP | {"Content-Length": None}, gzip.compress(b"weights")[:-5]), "cut short"),
        ((200, {"Content-Encoding": "compress"}, b"?"), "Content-Encoding"),
        ((200, {"Transfer-Encoding": "chunked", "Content-Length": None}, b"3\r\nwei\r\n"), "broke off"),
    ],
)
def test_what_is_not_the_file_is_not_cached(server, tmp_path, answer, cause):
    server.files["w.bin"] = answer
    with pytest.raises(RuntimeError, match=cause):
        fetched(server, "w.bin")
    assert not list(tmp_path.iterdir())


def test_a_compressed_answer_is_decoded(server):
    server.files["w.bin"] = 200, GZIP, gzip.compress(b"wei") + gzip.compress(b"ghts")
    assert fetched(server, "w.bin").read_bytes() == b"weights"


@pytest.mark.parametrize("name", ["my model.bin", "模型 一.bin", "a%20b.bin", "pkg@1.0/w.bin"])
def test_odd_names_survive_a_redirect(server, tmp_path, name):
    server.files[unquote(name)] = 302, {"Location": "/w.bin?signed"}, b""
    path = fetched(server, name)
    assert (path, path.read_bytes()) == (tmp_path / Path(name).name, b"weights")


@pytest.mark.parametrize("names", [("w.bin?v=1", "w.bin?v=2", "w.bin"), ("v1/w.bin", "v2/w.bin")])
@pytest.mark.parametrize("checked", [False, True])
@pytest.mark.parametrize("has_attributes", [True, False], ids=["linux", "elsewhere"])
def test_each_address_has_its_own_file(server, tmp_path, names, checked, has_attributes, monkeypatch):
    try:
        if has_attributes:
            os.setxattr(tmp_path, "user.test", b"")
        else:
            monkeypatch.delattr(os, "getxattr", raising=False)
            monkeypatch.delattr(os, "setxattr", raising=False)
    except (AttributeError, OSError):
        if checked or "?" not in names[0]:
            pytest.skip("the file system keeps no attributes")
    server.files |= {name: name.encode() for name in names}
    paths = [fetched(server, name, md5sum=md5(name.encode()) if checked else None) for name in names * 2]
    assert ([path.read_text() for path in paths], server.requests) == ([*names, *names], len(names))


def test_files_of_an_earlier_version_are_found(server, tmp_path):
    for name in ("w.bin", "a%20b.bin"):
        (tmp_path / name).write_bytes(b"old")
        assert fetched(server, name) == fetched(server, f"{name}?v=1", md5sum=md5(b"old")) == tmp_path / name
    assert server.requests == 0


@pytest.mark.parametrize("password", ["hunter2", "hunter2/x", "hunter2#x", "hunter2@x"])
@pytest.mark.parametrize("name", ["absent", "moved", ""])
def test_a_password_is_never_shown(server, caplog, capsys, password, name):
    caplog.set_level(logging.INFO)
    server.files["moved"] = 302, {"Location": server.url.replace("//", "//me:hunter2@") + "/absent"}, b""
    with pytest.raises((RuntimeError, ValueError)) as raised:
        download.get_weights_path_from_url(server.url.replace("//", f"//me:{password}@") + f"/{name}")
    assert "hunter" not in "".join([*traceback.format_exception(raised.value), caplog.text, *capsys.readouterr()])


def test_a_password_is_sent_and_is_no_part_of_the_key(server):
    path = download.get_weights_path_from_url(server.url.replace("//", "//me:p%40ss@") + "/w.bin")
    assert (fetched(server, "w.bin"), server.logins) == (Path(path), ["Basic bWU6cEBzcw=="])


def test_threads_fetch_and_unpack_one_archive_at_once(server, tmp_path):
    buffer, content = io.BytesIO(), os.urandom(1 << 20)
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("net/w", content)
    server.files["net.zip"] = buffer.getvalue()
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: (fetched(server, "net.zip") / "w").read_bytes(), range(12))) == {content}
    assert sorted(os.listdir(tmp_path)) == ["net", "net.zip"]


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("pack.zip", lambda data: data[:-30]),
        ("pack.tgz", lambda data: data[:-4]),
        ("pack.tgz", lambda data: data[:20]),
        ("pack.tgz", lambda data: data[:-8] + bytes(8)),
        ("pack.tar", lambda data: gzip.decompress(data)[:512]),
        ("pack.tar", lambda data: gzip.decompress(data).replace(b"net/b", b"net/c")),
    ],
)
def test_a_damaged_archive_is_named_and_nothing_is_unpacked(server, tmp_path, name, damage):
    (tmp_path / name).write_bytes(damage(packed(name[-3:], ["net/a", "net/b"])))
    with pytest.raises(ValueError, match=f"{name} is not a whole archive"):
        fetched(server, name)
    assert os.listdir(tmp_path) == [name]


def test_httpx_loads_only_for_a_download():
    assert run_source("import sys, paddle.utils.download, paddle.hub; print('httpx' in sys.modules)") == "False"
