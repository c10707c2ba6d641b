from django.apps import AppConfig


class OAuthConfig(AppConfig):
    name = "accounts.oauth"

    def ready(self) -> None:
        from corsheaders.signals import check_request_enabled

        from accounts.oauth import cors
        from accounts.oauth.services import registry
        from accounts.services import players

        check_request_enabled.connect(cors.may_read_answer)
        players.erasing.connect(registry.delete_all)
        players.account_suspended.connect(registry.sign_everyone_out)
