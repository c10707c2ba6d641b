from django.apps import AppConfig


class SheetsConfig(AppConfig):
    name = "games.sheets"

    def ready(self) -> None:
        from accounts.services.players import erasing
        from games.sheets.services import keeping

        erasing.connect(keeping.erase)
