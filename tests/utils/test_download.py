import hashlib
import io
import tarfile
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from paddle.utils import download
from paddle.vision.models import pretrained

import paddle


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        body = self.server.files.get(self.path.partition("?")[0][1:])
        if body is None:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:-1] if self.server.requests <= self.server.failures else body)

    def log_message(self, *args):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(download, "WEIGHTS_HOME", str(tmp_path))
    monkeypatch.setattr(download, "_RETRY_PAUSE", 0)
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.requests, server.failures = {"w.bin": b"weights"}, 0, 0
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
