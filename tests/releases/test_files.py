"""The files that players and operators saved from a release."""

from datetime import datetime

import pytest

from tests.harness.services import Service
from tests.releases import kept
from tests.releases.upgraded import assert_none, differences
from tienlen_service.cli import verify


@pytest.mark.parametrize("release", kept.RELEASES[1:])
@pytest.mark.parametrize("name", ["export.zip", "tournament.json", "suspension.json"])
def test_a_saved_file_verifies_under_the_key_of_its_day(release, name, capsys):
    folder, key = kept.HERE / release, kept.read_json(release, "sqlite.json.xz")["key"]
    receipt = ["--receipt", str(folder / "receipt.txt")] if name == "suspension.json" else []
    assert verify.main([str(folder / name), "--key", key, *receipt]) == 0
    assert f"{name}: valid." in capsys.readouterr().out


@pytest.mark.slow
@pytest.mark.database
@pytest.mark.parametrize("release", kept.RELEASES)
def test_a_backup_is_restored_with_every_account_and_record(release, tmp_path):
    facts = kept.read_json(release, "sqlite.json.xz")
    (tmp_path / "backup").write_bytes(kept.read(release, "sqlite.db.xz"))
    with kept.smtp_server() as smtp:
        service = Service(tmp_path, **kept.settings_at(datetime.fromisoformat(facts["at"]), smtp))
        for command in (["restore", "backup"], ["audit"]):
            done = service.run(*command)
            assert done.returncode == 0, done.stdout + done.stderr
        # The web server alone, as the restored webhooks name ports that may be anyone's by now.
        service.start("web", "web")
        try:
            service.wait()
            clients = {
                name: service.anonymous().use(account["token"])
                for name, account in facts["accounts"].items()
            } | {"": service.anonymous()}
            assert_none(
                difference
                for who, path, then in facts["answers"]
                if path.endswith(("/record", "/me/ledger", "/standings"))
                for difference in differences(then, kept.answer_to(clients[who], path), path)
            )
        finally:
            service.stop()
