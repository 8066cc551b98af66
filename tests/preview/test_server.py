"""The server answers its own page, on this machine, and has nothing else to give."""

import pytest
from books import write
from previewing import previewing, two_plates

from platebook._preview.server import listen


@pytest.fixture(scope="module")
def preview(tmp_path_factory, cache):
    own = {
        "secret.txt": "Hidden",
        "templates/preview.js": "Hidden",
        "styles/preview.css": "/*Hidden*/",
    }
    with previewing(write(tmp_path_factory.mktemp("book"), two_plates() | own), cache) as running:
        running.until()
        yield running


def test_it_listens_on_loopback_alone():
    with listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_without_a_port_a_second_preview_takes_a_free_one(preview, monkeypatch):
    monkeypatch.setattr("platebook._preview.server.USUAL_PORT", preview.port)
    with listen(None) as listener:
        assert listener.getsockname()[1] != preview.port


@pytest.mark.parametrize("path", ["/", "/view", "/preview.js", "/preview.css", "/fonts/sans"])
def test_only_its_own_names_are_answered(preview, path):
    for host in ("127.0.0.1", "localhost"):
        answer = preview.ask(path, Host=f"{host}:{preview.port}")
        assert answer.status == 200 and b"Hidden" not in answer.body
        assert "default-src 'self'" in answer.getheader("Content-Security-Policy")
    for host in ("book.example", f"localhost.example:{preview.port}", "www.localhost", ""):
        assert preview.ask(path, Host=host).status == 400


@pytest.mark.parametrize(
    "path",
    [
        *("/secret.txt", "/book.toml", "/one/figure.svg", "/../secret.txt"),
        *("/pages/secret.txt", "/pages/..%2Fsecret.txt", "/pages/0.png", "/fonts/../secret.txt"),
    ],
)
def test_no_file_is_served(preview, path):
    assert preview.ask(path).status == 404


@pytest.mark.parametrize("width", ["0", "99999", "-5", "wide"])
def test_a_picture_has_a_sensible_size(preview, width):
    key = preview.until()["languages"][0]["pages"][0]["key"]
    assert preview.ask(f"/pages/{key}.png?width={width}").status == 400


def test_only_its_own_page_picks_an_entry(preview):
    assert preview.ask("/pick?entry=one", "POST", Origin="http://book.example").status == 403
    assert preview.ask("/pick?entry=one").status == 405
    assert preview.ask("/pick?entry=nine", "POST").status == 404
    assert preview.until()["entry"] == "two"
    assert preview.ask("/pick?entry=one", "POST", Origin=preview.address[:-1]).status == 204
    preview.until(lambda view: view["entry"] == "one")


def test_wrong_usage_is_told_at_once(preview, cli, tmp_path):
    write(tmp_path, two_plates())
    for flags, cause in [
        (("--port", preview.port), f"cannot listen on port {preview.port}"),
        (("--port", 70000), "is not a port"),
        (("--lang", "fr"), "no language 'fr'"),
        (("--only", "onne"), "did you mean 'one'"),
    ]:
        ran = cli("preview", ".", *flags)
        assert ran.status == 2 and cause in ran.err
