"""Exports made here by hand, so that the signer can also be made to lie."""

import gzip
import hashlib
import io
import json
import tarfile
import zipfile

import pytest

from games.proof import archives
from games.proof.manifests import file_line, sign_manifest
from games.proof.receipts import sign_receipt
from tests.games.proof.logs import OTHER, OURS, sealed
from tienlen_service.cli.verify import main

RECORD = sealed()
GAME, LAN = RECORD["header"]["game"], RECORD["header"]["seats"][0]["player_id"]
PATH = f"records/{GAME}.json"
LEDGER = f"""\ufeffid,at,kind,amount,balance,held,game,payment,counterparty,reason
1,then,grant,1000,1000,0,,,,welcome
2,then,hold,-20,980,20,{GAME},,,
5,then,release,20,1000,0,{GAME},,,
6,then,payment,-2,998,0,{GAME},0,Minh Đức,chop
7,then,payment,-2,996,0,{GAME},1,,place
8,then,adjustment,7,1003,0,{GAME},,,sorry\x1b[2J
9,then,hold,-5,998,5,a-live-game,,,
"""
FILES = {
    "profile.json": json.dumps({"id": LAN, "balance": 998, "held": 5}),
    "ledger.csv": LEDGER,
    PATH: json.dumps(RECORD),
}


def signed(files, signer=OURS):
    lines = [file_line(p, hashlib.sha256(text.encode()).hexdigest()) for p, text in files.items()]
    return files | {"manifest": sign_manifest(signer, LAN, "2026-01-01T00:00:00.000Z", lines)}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as packed:
        for path, text in files.items():
            packed.writestr(path, text)
    return data.getvalue()


@pytest.fixture
def verify(tmp_path, capsys):
    def run(export, *flags, unpacked=False):
        path = tmp_path / "export"
        path.write_bytes(export if isinstance(export, bytes) else zipped(export))
        if unpacked:
            zipfile.ZipFile(path).extractall(path := tmp_path / "folder")
        status = main([str(path), *map(str, flags)])
        return status, capsys.readouterr().out.replace(str(path), "export")

    return run


def test_it_ties_out_and_lists_what_no_record_explains(verify):
    status, said = verify(signed(FILES), "--key", OURS.key)
    assert status == 0
    for words in (
        f"by your key {OURS.key}",
        "each as in its record: 2, for -4 chips",
        "grant +1,000 (welcome)",
        f"adjustment +7 (sorry?[2J), for game {GAME}",
        "Held for a-live-game, which had not finished: 5 chips",
        "Chips: 998 free and 5 held",
    ):
        assert words in said


@pytest.mark.parametrize("unpacked", [False, True])
@pytest.mark.parametrize("folder", ["", "Dữ liệu/", "Downloads/export (1)/"])
def test_it_is_the_same_however_a_system_has_kept_it(verify, folder, unpacked):
    litter = [f"{folder}.DS_Store", f"{folder}records/Thumbs.db", f"__MACOSX/{folder}._manifest"]
    files = {folder + path: text for path, text in signed(FILES).items()}
    files |= dict.fromkeys([*litter, f"{folder}records/._{GAME}.json", f"{folder}records/"], "")
    assert verify(files, unpacked=unpacked) == verify(signed(FILES))


def test_backslashes_and_a_manifest_saved_again_make_no_difference(verify):
    files = {f"export/{path}".replace("/", "\\"): text for path, text in signed(FILES).items()}
    files["export\\manifest"] = files["export\\manifest"].replace("\n", "\r\n")
    assert verify(files) == verify(signed(FILES))


def test_a_file_of_my_own_is_named_but_does_no_harm(verify):
    status, said = verify(signed(FILES) | {"notes.txt": "mine"})
    assert (status, "unchecked: notes.txt" in said) == (0, True)


@pytest.mark.parametrize("path", [*FILES, "manifest"])
def test_a_changed_file_is_named_and_no_other(verify, path):
    files = signed(FILES)
    changed = files[path].replace("2026-01", "2026-02") + ("" if path == "manifest" else "\n")
    status, said = verify(files | {path: changed})
    assert (status, len(said.splitlines())) == (1, 2)
    assert said.startswith(f"{path}: it has changed")


def test_a_missing_an_added_and_a_damaged_file_are_named(verify):
    files = signed(FILES)
    files["records/other.json"] = files.pop(PATH)
    status, said = verify(zipped(files, zipfile.ZIP_STORED).replace(b"welcome", b"Welcome"))
    assert status == 1
    for words in (
        f"{PATH}: it is missing",
        "other.json: it is not in",
        "ledger.csv: it is damaged",
    ):
        assert words in said


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("-2,998,0", "-3,997,0", "entry 6 is a payment of -3 (chop)"),
        ("1,,place", "0,,chop", "the record gives no such payment"),
        ("payment,-2,996", "adjustment,-2,996", f"lacks payment 1 of game {GAME}"),
        (f"{GAME},1,", "unknown,1,", "of which there is no record"),
        ("grant,1000,1000", "grant,1001,1000", "should leave 1,001 and 0"),
        (f"1000,0,{GAME}", "1000,0,a-live-game", f"releases of game {GAME} differ by 20"),
        ("-5,998,5", "-6,997,6", "profile.json: its chips are not the 997 free"),
        ("7,then", "6,then", "entry 6 is repeated"),
        ("-20", "twenty", "line 3 is not a ledger entry"),
    ],
)
def test_a_signed_ledger_that_does_not_follow_is_caught(verify, old, new, words):
    status, said = verify(signed(FILES | {"ledger.csv": LEDGER.replace(old, new)}))
    assert (status, words in said) == (1, True)


@pytest.mark.parametrize(
    ("record", "words"),
    [
        (RECORD | {"seal": None}, "it has no seal"),
        (RECORD | {"clock": {}}, "changed after it was sealed"),
        (sealed("classic"), "of another game"),
    ],
)
def test_so_is_a_signed_record_that_is_wrong(verify, record, words):
    status, said = verify(signed(FILES | {PATH: json.dumps(record)}))
    assert (status, words in said) == (1, True)


def test_the_manifests_key_vouches_for_records_of_an_earlier_one(verify):
    export = signed(FILES, OTHER)
    status, said = verify(export, "--key", OTHER.key)
    assert (status, f"1 sealed by the key {OURS.key}" in said) == (0, True)
    assert verify(export, "--key", OURS.key)[0] == 1


def test_what_i_kept_is_looked_for_among_the_records(verify, tmp_path):
    receipt, head = tmp_path / "receipt", RECORD["moves"][2]["hash"]
    receipt.write_bytes(sign_receipt(OURS, GAME, 3, head).encode())
    flags = ["--receipt", receipt, "--head", head, "--commitment", RECORD["header"]["commitment"]]
    status, said = verify(signed(FILES), *flags)
    assert (status, said.count(f"Game {GAME}: ")) == (0, 3)
    without = {path: text for path, text in FILES.items() if path != PATH}
    assert verify(signed(without), *flags)[1].count("records: none") == 3


@pytest.mark.parametrize(
    ("export", "words"),
    [
        (lambda: zipped(signed(FILES))[:-30], "cut short"),
        (lambda: zipped(FILES), "no file named manifest"),
        (lambda: zipped({"export.zip": zipped(signed(FILES))}), "a zip inside it"),
        (lambda: tarfile.TarInfo("export").tobuf(), "not as a zip"),
        (lambda: gzip.compress(zipped(FILES)), "not as a zip"),
        (lambda: zipped(FILES).decode("cp437").encode("utf-16"), "being saved as text"),
        (lambda: FILES["ledger.csv"].encode(), "a ledger alone"),
        (lambda: sign_receipt(OURS, GAME, 0, "0" * 64).encode(), "with --receipt"),
        (lambda: b'{"status": 429, "detail": "Too many."}', "refusal (429) to give one: Too many."),
        (lambda: zipped(signed(FILES) | {"old/manifest": ""}), "more than one export"),
        (lambda: zipped(signed(FILES) | {"LEDGER.CSV": ""}), "two files named 'ledger.csv'"),
        (lambda: zipped(signed(FILES), zipfile.ZIP_BZIP2), "rare method"),
        (lambda: zipped({"manifest": OURS.sign(["tienlen-export/2"])}), "is newer"),
        (lambda: zipped(signed(FILES) | {PATH: " " * (2 << 20)}), "its limit of 1 MiB"),
        (lambda: zipped(signed(FILES) | {"ledger.csv": " " * (30 << 20)}), "unpacks to more"),
    ],
)
def test_what_cannot_be_read_says_why(verify, export, words):
    status, said = verify(export())
    assert (status, words in said) == (2, True)


@pytest.mark.parametrize(("limit", "value"), [("MOST_FILES", 3), ("LARGEST_LIST", 200)])
def test_too_many_files_are_refused_unread(verify, monkeypatch, limit, value):
    monkeypatch.setattr(archives, limit, value)
    status, said = verify(signed(FILES))
    assert (status, "the limit for an export" in said) == (2, True)
