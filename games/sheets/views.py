"""Keeping and following score sheets."""

from typing import Any
from uuid import UUID

from django.db.models import prefetch_related_objects
from django.http import HttpResponse
from msgspec.structs import replace

from accounts.views.base import Endpoint
from games.clubs.schemas.defaults import under_club
from games.clubs.services.access import membership
from games.schemas.fields import InviteQuery
from games.schemas.play import GameQuery
from games.sheets import models
from games.sheets.schemas import outputs
from games.sheets.schemas.inputs import NewHand, NewSheet, SheetChange, SheetsQuery
from games.sheets.schemas.outputs import Hand, Sheet, SheetSummary
from games.sheets.services import access, keeping, scoring
from tienlen_service.plumbing.http.answers import Page
from tienlen_service.plumbing.http.fields import EmptyBody
from tienlen_service.plumbing.http.links import site_of
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import NEWEST_FIRST, page
from tienlen_service.plumbing.live.hints import Topic
from tienlen_service.plumbing.problems import not_found
from tienlen_service.plumbing.spreadsheets import csv_download


class SheetEndpoint(Endpoint):
    harmless_query = ("invite_code",)

    def visible(self, id: UUID) -> models.Sheet:
        return access.visible(id, self.viewer, self.query.get("invite_code", ""))

    def show(self, row: models.Sheet) -> Sheet:
        writable = access.may_write(row, self.viewer)
        code = row.invite_code if writable and row.invite_code else None
        url = code and f"{site_of(self.request)}/sheets/{row.id}?invite_code={code}"
        return replace(outputs.sheet_of(row), writable=writable, invite_code=code, invite_url=url)

    def replay(self, made: UUID) -> Sheet | Hand:
        return self.show(self.visible(made))


class Sheets(SheetEndpoint):
    @operation(
        "list_sheets",
        scope="read",
        query=SheetsQuery,
        answer=Page[SheetSummary],
        refusals=["not_found"],
    )
    def get(self) -> Page[SheetSummary]:
        """List the sheets that I keep or am named on, newest first."""
        sources = access.own(self.player.id)
        if club := self.query.get("club"):
            sources = [models.Sheet.objects.filter(club=membership(club, self.player).club_id)]
        return page(self.request, self.query, sources, NEWEST_FIRST, _summaries)

    @operation(
        "create_sheet",
        scope="play",
        body=NewSheet,
        answer=Sheet,
        status=201,
        refusals=["not_found"],
        example={"players": [{"name": "Bà"}, {"name": "Tí"}], "ruleset": "southern"},
    )
    def post(self) -> Sheet:
        """Start a score sheet for a table that plays with real cards. No chips move."""
        return self.show(keeping.create(keeper=self.player, **self.body))

    def with_defaults(self, body: Any) -> Any:
        return under_club(body, self.player, terms=("ruleset", "options", "stake"))


def _summaries(rows: list[models.Sheet]) -> list[SheetSummary]:
    prefetch_related_objects(rows, "keeper", "seats__player")
    return [outputs.summary_of(row) for row in rows]


class OneSheet(SheetEndpoint):
    @operation("get_sheet", scope=None, query=GameQuery, answer=Sheet, refusals=["not_found"])
    def get(self, id: UUID) -> Sheet | None:
        """Read a sheet, or wait for it to change."""
        sheet = self.visible(id)
        is_new = sheet.version > self.query.get("after_version", -1)
        if not is_new and self.long_poll(Topic.of(models.Sheet, id), sheet.version):
            return None
        return self.show(sheet)

    @operation("change_sheet", scope="play", body=SheetChange, answer=Sheet, refusals=["not_found"])
    def patch(self, id: UUID) -> Sheet:
        """Replace the link to a sheet that I keep."""
        if self.body["new_invite_code"]:
            return self.show(keeping.replace_link(sheet_id=id, player=self.player))
        return self.show(self.visible(id))

    @operation("delete_sheet", scope="play", status=204, refusals=["not_found"])
    def delete(self, id: UUID) -> None:
        """Delete a sheet that I keep, which also takes it out of any standings."""
        keeping.delete(sheet_id=id, player=self.player)


class SheetFile(SheetEndpoint):
    @operation(
        "get_sheet_csv",
        scope=None,
        query=InviteQuery,
        answer=str,
        media_type="text/csv",
        refusals=["not_found"],
    )
    def get(self, id: UUID) -> HttpResponse:
        """Download a sheet as CSV, with a row for each player in each hand."""
        return csv_download(outputs.as_csv(self.visible(id)), "score-sheet.csv")


class Hands(SheetEndpoint):
    @operation(
        "score_hand",
        scope="play",
        body=NewHand,
        answer=Hand,
        status=201,
        refusals=["not_found", scoring.SHEET_FULL],
        example={"places": [2, 1], "left": [{"count": 3, "cards": ["2H"]}, []]},
    )
    def post(self, id: UUID) -> Hand:
        """Score one hand on a sheet that I keep."""
        return outputs.hand_of(scoring.score(sheet_id=id, player=self.player, **self.body))

    def replay(self, made: UUID) -> Hand:
        for row in self.visible(self.kwargs["id"]).hands.filter(id=made):
            return outputs.hand_of(row)
        raise not_found()


class OneHand(SheetEndpoint):
    @operation("strike_hand", scope="play", status=204, refusals=["not_found"])
    def delete(self, id: UUID, number: int) -> None:
        """Strike out a hand. It stays on the sheet, marked, and no longer counts."""
        scoring.strike(sheet_id=id, player=self.player, number=number)


class Disowning(SheetEndpoint):
    @operation("disown_sheet", scope="play", body=EmptyBody, status=204, refusals=["not_found"])
    def post(self, id: UUID) -> None:
        """Disown a sheet that names me, which takes it out of its club's standings for good."""
        keeping.disown(sheet_id=id, player=self.player)
