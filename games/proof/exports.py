"""Checks a player's export: its manifest, every record, and the ledger against them."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from games.engine.flaws import Flaw
from games.engine.verify import verify
from games.proof import endorsements, manifests
from games.proof.archives import Archive, Damaged, Unreadable
from games.proof.kept import Checklist, Kept
from games.proof.manifests import Manifest
from games.proof.notes import Key, Malformed, Note
from games.proof.seals import check_seal
from games.proof.statements import Statement
from games.proof.tournaments.verify import check_summary, payments_of
from tienlen_service.plumbing import strict_json

PROFILE, LEDGER, ENDORSEMENTS = "profile.json", "ledger.csv", "endorsements.json"
_RECORD = re.compile(r"records/(.+)\.json")
_TOURNAMENT = re.compile(r"tournaments/(.+)\.json")


class Export:
    """Its attributes tell what was found, once `faults` has run to its end."""

    def __init__(self, archive: Archive, kept: Kept) -> None:
        self._archive, self._kept = archive, kept
        try:
            archive.check_sizes([manifests.NAME])
            self._note = Note.read_saved(archive.read(manifests.NAME))
            self.manifest = Manifest.read(self._note)
        except Malformed as error:
            raise Unreadable(f"Its manifest cannot be read, as {error}.") from None
        except Damaged:
            raise Unreadable("Its manifest is damaged.") from None
        archive.check_sizes(self.manifest.files)
        self.statement = Statement(self.manifest.player)
        self.sealed_by: Counter[Key] = Counter()
        self.checklist = Checklist(kept)

    @property
    def added(self) -> list[str]:
        """Files that the service did not put there."""
        return sorted({*self._archive.paths} - {*self.manifest.files, manifests.NAME})

    def faults(self, progress: Callable[[int], object] = lambda files: None) -> Iterator[str]:
        """Each begins with the path of the file that is wrong."""
        key, listed = self.manifest.key, self.manifest.files
        if not self._note.signer([key]):
            yield "manifest: it has changed since it was signed"
            return
        if self._kept.keys and key not in self._trusted():
            yield f"manifest: it is signed by another key, {key}"
            return
        for path in filter(_RECORD.fullmatch, self.added):
            yield f"{path}: it is not in the manifest, so it was added later"
        # The ledger is checked against the records, and the profile against the ledger.
        for path in [*(path for path in listed if path not in (LEDGER, PROFILE)), LEDGER, PROFILE]:
            yield from (f"{path}: {fault}" for fault in self._file_faults(path))
            progress(1)
        yield from self.checklist.faults()

    def _trusted(self) -> list[Key]:
        try:
            notes = strict_json.loads(self._signed(ENDORSEMENTS))
        except (Malformed, strict_json.NotJson):
            notes = []
        return endorsements.follow(self._kept.keys, notes)

    def _file_faults(self, path: str) -> Iterator[str]:
        record, tournament = _RECORD.fullmatch(path), _TOURNAMENT.fullmatch(path)
        try:
            data = self._signed(path)
            if record:
                yield from self._record_faults(record[1], strict_json.loads(data))
            elif tournament:
                summary = check_summary(strict_json.loads(data))
                payments = payments_of(summary, self.manifest.player)
                self.statement.expect_tournament(summary["id"], payments)
            elif path == LEDGER:
                yield from self.statement.faults(data)
            elif path == PROFILE:
                yield from self._profile_faults(strict_json.loads(data))
        except (Malformed, strict_json.NotJson, Flaw) as error:
            if isinstance(error, Flaw) and error.code == "unknown_format":
                raise Unreadable(f"{path}: {error}") from None
            if named := record or tournament:
                self.statement.excuse(named[1])
            yield str(error)

    def _signed(self, path: str) -> bytes:
        if path not in self._archive.paths or path not in self.manifest.files:
            raise Malformed("it is missing")
        try:
            data = self._archive.read(path)
        except Damaged:
            raise Malformed("it is damaged, or cannot be opened") from None
        if hashlib.sha256(data).hexdigest() != self.manifest.files[path]:
            raise Malformed(
                "it has changed since it was signed, if only by being saved again in an editor "
                "or a spreadsheet"
            )
        return data

    def _record_faults(self, game: str, record: Any) -> Iterator[str]:
        hashes = verify(record).hashes
        # An earlier key may have sealed it. The manifest's key vouches for the file either way.
        seal = check_seal(record)
        if record["header"].get("game") != game:
            raise Malformed("it is the record of another game")
        if seal:
            self.sealed_by[seal.key] += 1
        else:
            yield "it has no seal"
        if not self.statement.expect(record):
            yield "this player has no seat in it"
        self.checklist.tick(record, hashes, seal)

    def _profile_faults(self, profile: Any) -> Iterator[str]:
        statement = self.statement
        if not isinstance(profile, dict) or profile.get("id") != self.manifest.player:
            yield "it is not the profile of the manifest's player"
        elif statement.is_read and (profile.get("balance"), profile.get("held")) != statement.chips:
            free, held = statement.chips
            yield f"its chips are not the {free:,} free and {held:,} held that the ledger leaves"
