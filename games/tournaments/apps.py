from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "games.tournaments"

    def ready(self) -> None:
        from accounts.moderation.services.blocks import player_blocked
        from accounts.services.players import account_deleted, account_suspended
        from games.backups.services.seeds import renewing
        from games.log.exports import exporting
        from games.services import presence
        from games.services.audit import auditing
        from games.services.sittings import admitting
        from games.tournaments.services import (
            access,
            audit,
            entering,
            organising,
            records,
            seeds,
            substitutes,
            sweep,
        )
        from tienlen_service.plumbing.db.sweeping import sweeping

        sweeping.connect(sweep.sweep)
        admitting.connect(access.admit)
        auditing.connect(audit.faults)
        exporting.connect(records.exported)
        renewing.connect(seeds.renew)
        presence.watch_while(entering.awaits_a_start)
        player_blocked.connect(substitutes.decline_offers)
        for gone in (account_suspended, account_deleted):
            gone.connect(organising.cancel_open_ones)
            gone.connect(entering.leave_open_ones)
