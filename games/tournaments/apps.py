from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "games.tournaments"

    def ready(self) -> None:
        from accounts.moderation.services.blocks import player_blocked
        from accounts.services.players import account_deleted, account_suspended
        from games.clubs.services.departures import member_removed
        from games.tournaments.services import entering, organising, substitutes, sweep
        from tienlen_service.plumbing.db.sweeping import sweeping

        sweeping.connect(sweep.sweep)
        player_blocked.connect(substitutes.decline_offers)
        member_removed.connect(organising.shut_out)
        account_deleted.connect(organising.erase_descriptions)
        for gone in (account_suspended, account_deleted):
            gone.connect(organising.cancel_open_ones)
            gone.connect(entering.leave_open_ones)
