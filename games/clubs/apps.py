from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "games.clubs"

    def ready(self) -> None:
        from accounts.services.players import account_deleted, account_suspended
        from games.clubs.services import departures

        departures.member_removed.connect(departures.shut_out_of_tables)
        for gone in (account_suspended, account_deleted):
            gone.connect(departures.see_off)
