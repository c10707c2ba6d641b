from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts.services.players import account_deleted
        from games.services.tables import decline_all_invitations

        account_deleted.connect(decline_all_invitations)
