"""The package, installed in a new environment and run outside the checkout."""

import shutil
import subprocess
import sys

import httpx
import pytest

from tests.harness.clients import Client
from tests.harness.processes import Process, eventually, free_port
from tests.harness.services import ROOT, clean_environment, serving

pytestmark = pytest.mark.install


def run(*command, **options):
    return subprocess.run([str(part) for part in command], check=True, **options)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_it_plays_a_game_against_bots(tmp_path, source):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    pip = [tmp_path / "venv/bin/python", "-m", "pip", "--quiet"]
    wanted = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run("git", "clone", "--quiet", ROOT, tmp_path / "clone")
        run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, tmp_path / "clone")
        shutil.rmtree(tmp_path / "clone")
        (wanted,) = tmp_path.glob("*.whl")
        wanted = f"{wanted}[research]"
    run(*pip, "install", "--constraint", ROOT / "requirements-dev.txt", wanted)
    if source == "wheel":
        agent = [tmp_path / "venv/bin/python", ROOT / "examples/agent.py"]
        run(*agent, "train", "weights.npy", "--games", 4, cwd=tmp_path, env=clean_environment())

    command = [str(tmp_path / "venv/bin/tienlen")]
    with serving(command=command, NUMBA_CACHE_DIR=str(tmp_path / "numba")) as service:
        me = service.guest()
        game = me.post("/games", stake=1, bots=["easy", "expert", "master"])
        # `master` waits for its search to be compiled, which on a busy machine takes minutes.
        game = me.play_out(game, stall_seconds=600)
        assert me.post("/verify", **me.get(f"/games/{game['id']}/record"))["valid"]
        for page in ("/", "/docs", "/unsubscribe", "/static/admin/css/base.css"):
            assert httpx.get(service.url + page, trust_env=False).status_code == 200
        assert "ERROR" not in service.output
        assert service.run("play", "--help").returncode == 0


def test_make_run_sets_up_a_fresh_clone(tmp_path):
    run("git", "clone", "--quiet", ROOT, tmp_path / "clone")
    port = free_port()
    command = ["make", "-C", "clone", "run", f"ARGS=--port {port}", f"PYTHON={sys.executable}"]
    make = Process(command, tmp_path / "make.log", clean_environment() | {"TIENLEN_BOT_DELAY": "0"})
    try:
        eventually(lambda: "is ready at" in make.output or not make.running, seconds=900)
        assert make.running, make.output
        me = Client(f"http://127.0.0.1:{port}").sign_up(guest=True)
        assert me.play_out(me.post("/games", bots=["easy"] * 3))["result"]
    finally:
        make.kill()
    assert (
        run("git", "status", "--porcelain", cwd=tmp_path / "clone", capture_output=True).stdout
        == b""
    )


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_client_installs_alone(tmp_path, source):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    python = tmp_path / "venv/bin/python"
    pip, wanted = [python, "-m", "pip", "--quiet"], f"git+{ROOT.as_uri()}#subdirectory=client"
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, wanted)
        (wanted,) = tmp_path.glob("*.whl")
    run(*pip, "install", wanted)

    run(tmp_path / "venv/bin/tienlen-play", "--help", cwd=tmp_path, env={})
    (package,) = tmp_path.glob("venv/lib/*/site-packages/tienlen_client")
    assert (package / "py.typed").exists()
    assert not (package.parent / "django").exists()
