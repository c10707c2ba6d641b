import pytest

from games.proof.notes import Key, Malformed, Note
from tests.games.proof.logs import OTHER, OURS

NOTE = OURS.sign(["Tiến Lên", "", "a line after an empty one"])


def test_a_note_is_read_back_with_its_signer():
    note = Note.read(NOTE)
    assert note.lines == ["Tiến Lên", "", "a line after an empty one"]
    assert note.signer([OTHER.key, Key.read(str(OURS.key))]) == OURS.key
    assert note.signer([OTHER.key]) is None
    assert Note.read(NOTE.replace("Lên", "Len")).signer([OURS.key]) is None


def test_a_witness_may_add_its_signature():
    assert Note.read(NOTE + "— witness.example AAAAAAAAAAAA\n").signer([OURS.key]) == OURS.key


@pytest.mark.parametrize(
    "text",
    [
        "",
        "no signature\n\n",
        NOTE[:-1],
        NOTE[:-3] + "\n",
        NOTE.replace("—", "-"),
        NOTE.replace("a line", "a\tline"),
        NOTE + "— witness.example AAAAAAAAAAAA\n" * 100,
    ],
)
def test_what_is_no_note_is_refused(text):
    with pytest.raises(Malformed):
        Note.read(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("saved", [NOTE.replace("\n", "\r\n"), NOTE.strip(), f"\n{NOTE} \n\n"])
def test_a_note_saved_another_way_is_the_same(encoding, saved):
    assert Note.read_saved(saved.encode(encoding)) == Note.read(NOTE)


@pytest.mark.parametrize("dash", ["-", "?", *("—".encode().decode(c) for c in ("cp437", "cp1258"))])
def test_a_garbled_dash_is_named(dash):
    with pytest.raises(Malformed, match="the dash before its signature is garbled"):
        Note.read_saved(NOTE.replace("—", dash).replace("\n", "\r\n").encode("utf-16"))


def test_a_miscopied_key_is_refused():
    key = str(OURS.key)
    with pytest.raises(Malformed, match="miscopied"):
        Key.read("x" + key)
    with pytest.raises(Malformed, match="name"):
        Key.read(key[:-1])
