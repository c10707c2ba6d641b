import logging
import re
import runpy

import pytest
import yaml

from tests.harness.services import ROOT, Service
from tienlen_service.plumbing.logs import Formatter

# Never connected to: these commands stop, or finish, before they would.
DEPLOYED = {"DATABASE_URL": "postgres://127.0.0.1:1/x", "TIENLEN_PUBLIC_URL": "https://example.org"}


@pytest.mark.slow
def test_the_deployment_checks_are_clean_for_an_https_address(tmp_path):
    service = Service(tmp_path, SECRET_KEY="0123456789" * 5, **DEPLOYED)
    ran = service.run("check", "--deploy", "--fail-level", "DEBUG")
    assert (ran.stdout, ran.stderr) == ("System check identified no issues (2 silenced).\n", "")


@pytest.mark.slow
@pytest.mark.parametrize("command", ["web", "worker", "beat"])
def test_a_missing_secret_stops_the_start(tmp_path, command):
    ran = Service(tmp_path, **DEPLOYED).run(command)
    assert (ran.returncode, ran.stderr.startswith("tienlen: SECRET_KEY is not set.")) == (1, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "postgres://tl:Zq7x/cd+e=@host/tl"),
        ("REDIS_URL", "127.0.0.1:1"),
        ("EMAIL_URL", "pigeon://"),
        ("TIENLEN_BOT_DELAY", "soon"),
        ("TIENLEN_WEBHOOK_ALLOW", "my network"),
        ("TIENLEN_PUBLIC_URL", "example.org"),
        ("TIENLEN_PUBLIC_URL", "https://example.org/cards"),
        ("TIENLEN_CORS_ORIGINS", "example.org"),
    ],
)
@pytest.mark.parametrize("command", [("serve", "--port", "0"), ("migrate",)], ids=str)
def test_a_bad_setting_is_named(tmp_path, name, value, command):
    ran = Service(tmp_path, **{name: value}).run(*command)
    assert (ran.returncode, ran.stderr.startswith(f"tienlen: {name} must")) == (1, True), ran.stderr


@pytest.mark.parametrize(
    ("given", "backend"),
    [
        ({}, "console"),
        ({"TIENLEN_PUBLIC_URL": "http://127.0.0.1:9000"}, "console"),
        ({"TIENLEN_PUBLIC_URL": "https://example.org"}, "dummy"),
        ({"ALLOWED_HOSTS": "*"}, "dummy"),
        ({"ALLOWED_HOSTS": "*", "EMAIL_URL": "consolemail://"}, "console"),
    ],
    ids=str,
)
def test_mails_are_printed_only_on_loopback_or_when_asked(monkeypatch, given, backend):
    for name, value in given.items():
        monkeypatch.setenv(name, value)
    read = runpy.run_path(str(ROOT / "tienlen_service/settings.py"))
    assert read["EMAIL_BACKEND"].split(".")[-2] == backend
    assert read["TIENLEN_MAIL_IS_SET_UP"] == (backend != "dummy")


def test_cors_is_off_until_an_origin_is_listed(anonymous, settings):
    def preflight(origin):
        headers = {"Origin": origin, "Access-Control-Request-Method": "POST"}
        return anonymous.http.options("/games", headers=headers).headers

    assert "Access-Control-Allow-Origin" not in preflight("https://a.example")
    settings.CORS_ALLOWED_ORIGINS = ["https://a.example"]
    assert "idempotency-key" in preflight("https://a.example")["Access-Control-Allow-Headers"]
    assert "Access-Control-Allow-Credentials" not in preflight("https://a.example")
    assert "Access-Control-Allow-Origin" not in preflight("https://b.example")


def test_logs_have_request_ids_and_no_secrets(lan, caplog):
    caplog.handler.setFormatter(Formatter())
    with caplog.at_level(logging.INFO, "tienlen"):
        answer = lan.http.get("/games?invite_code=hush", headers={"X-Request-ID": "from-proxy"})
        logging.getLogger("tienlen").error("failed\nDETAIL:  Failing row contains (hush)")
    assert answer.headers["X-Request-ID"] == "from-proxy"
    assert "request=from-proxy GET '/api/v1/games' 400" in caplog.text
    assert "hush" not in caplog.text
    assert lan.token not in caplog.text


def test_metrics_need_their_token(table, time, lan, minh, anonymous, settings):
    def scrape(token):
        return anonymous.http.get(
            "http://localhost/metrics", headers={"Authorization": f"Bearer {token}"}
        )

    assert scrape("").status_code == 404
    settings.TIENLEN_METRICS_TOKEN = "hush"
    assert scrape("wrong").status_code == 404
    lan.move(table([lan, minh], "3S 5S | 4S"))
    time.jump(seconds=67)
    lines = scrape("hush").text.splitlines()
    assert 'tienlen_overdue_seconds{work="timeouts"} 7.0' in lines
    assert "tienlen_outbox 0.0" in lines
    for name in ("requests_total", "moves_total", "open_streams"):
        assert any(line.startswith(f"tienlen_{name}") for line in lines)


def test_compose_passes_on_every_setting():
    source = (ROOT / "tienlen_service/settings.py").read_text(encoding="utf-8")
    read = set(re.findall(r'\benv\.\w+\("([A-Z_]+)"', source)) - {"SSL_CERT_FILE"}
    compose = yaml.safe_load((ROOT / "deploy/compose.yaml").read_bytes())
    passed = compose["services"]["web"]["environment"]
    assert read == set(passed)
    assert {name for name in read if f"${{{name}:" not in passed[name]} == {
        "DATABASE_URL",
        "REDIS_URL",
    }
