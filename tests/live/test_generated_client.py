import importlib
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow


def test_a_client_generated_from_the_document_plays_a_whole_game(service, tmp_path, monkeypatch):
    document = tmp_path / "openapi.json"
    document.write_bytes(service.anonymous().call("GET", "/openapi.json").content)
    (tmp_path / "config.yml").write_text("post_hooks: []\nliteral_enums: true\n")
    subprocess.run(
        [
            *(
                Path(sys.executable).parent / "openapi-python-client",
                "generate",
                "--fail-on-warning",
            ),
            *("--path", document, "--meta", "none", "--config", "config.yml"),
            *("--output-path", "generated"),
        ],
        cwd=tmp_path,
        check=True,
    )
    monkeypatch.syspath_prepend(tmp_path)
    sdk, models = map(importlib.import_module, ["generated", "generated.models"])

    def call(operation, *arguments, **keywords):
        module = importlib.import_module(f"generated.api.{operation}")
        return module.sync(*arguments, client=client, **keywords)

    client = sdk.Client(service.url, raise_on_unexpected_status=True)
    account = call("accounts.sign_up", body=models.SignUp(guest=True))
    client = sdk.AuthenticatedClient(service.url, account.token, raise_on_unexpected_status=True)
    game = call("games.open_table", body=models.NewTable(bots=["easy"] * 3, stake=1))
    while game.status == "active":
        if game.turn != game.you.seat:
            game = call("games.get_game", game.id, after_version=game.version, wait=30)
        elif game.you.legal_plays:
            move = models.NewMove(action="play", cards=game.you.legal_plays[0])
            game = call("games.make_move", game.id, body=move)
        else:
            game = call("games.make_move", game.id, body=models.NewMove(action="pass"))

    assert call("games.make_move", game.id, body=models.NewMove(action="pass")).code == "game_over"
    assert call("verify.verify_record", body=call("games.get_record", game.id)).valid
    assert call("me.list_ledger").results[-1].amount == 1000
