import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import chain
from games.engine.flaws import Flaw
from games.engine.verify import verify
from games.proof.seals import check_seal
from tests.games.engine.test_verify import kept
from tests.games.proof.logs import OTHER, OURS, sealed


def refusal(record, *keys):
    verify(record)
    with pytest.raises(Flaw) as caught:
        check_seal(record, keys)
    assert caught.value.code == "seal"
    return str(caught.value)


def test_a_seal_names_its_key_and_entry():
    seal = check_seal(sealed(), [OTHER.key, OURS.key])
    assert (seal.key, seal.position, seal.checkpoint.size) == (OURS.key, 6, 7)


def test_given_a_key_only_its_seal_will_do():
    assert check_seal(kept("southern")) is None
    assert "no seal" in refusal(kept("southern"), OURS.key)
    forged = sealed(signer=OTHER)
    assert str(OTHER.key) in refusal(forged, OURS.key)
    forged["seal"]["key"] = str(OURS.key)
    assert "not signed by" in refusal(forged)


def test_a_rewrite_with_its_hashes_redone_breaks_the_seal():
    record = sealed()
    record["header"]["rules"]["penalties"]["quad"] = 1
    record["head"] = chain.first_hash(record["header"])
    for move in record["moves"]:
        record["head"] = move["hash"] = chain.next_hash(record["head"], move)
    assert "changed after it was sealed" in refusal(record)


@pytest.mark.parametrize(
    "change",
    [
        lambda record: record.update(clock=record["clock"] | {"turn_seconds": 5}),
        lambda record: record["result"].update(more="than was sealed"),
        lambda record: record["seal"].update(index=5),
        lambda record: record["seal"].update(index=True),
        lambda record: record["seal"]["proof"].reverse(),
        lambda record: record.update(seal=sealed("classic")["seal"]),
        lambda record: record.pop("clock"),
        lambda record: record.pop("head"),
    ],
)
def test_any_other_change_breaks_it_too(change):
    record = sealed()
    change(record)
    assert refusal(record)


def test_numbers_may_be_written_with_a_point():
    record = sealed()
    record["seal"]["index"], record["clock"] = 6.0, record["clock"] | {"turn_seconds": 30.0}
    assert check_seal(record) == check_seal(sealed())


def test_a_dash_that_an_editor_garbled_is_named():
    record = sealed()
    record["seal"]["checkpoint"] = record["seal"]["checkpoint"].encode().decode("cp1252")
    assert "another encoding" in refusal(record)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()), st.lists
)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(field=st.sampled_from(["key", "index", "proof", "checkpoint", "clock"]), value=JSON)
def test_nonsense_in_a_seal_is_a_flaw_and_no_crash(field, value):
    record = sealed()
    holder = record if field == "clock" else record["seal"]
    if holder[field] != value:
        holder[field] = value
        with pytest.raises(Flaw):
            check_seal(record)
