from django.urls import path

from accounts.oauth.views import apps, consent, protocol

# `/oauth/authorize` and `/device` are screens of the page.
urlpatterns = [
    path("api/v1/me/apps", apps.Apps.as_view()),
    path("api/v1/me/apps/<uuid:id>", apps.OneApp.as_view()),
    path("api/v1/consent", consent.Consent.as_view()),
    path(".well-known/oauth-authorization-server", protocol.metadata),
    path("oauth/device", protocol.endpoint, {"name": "device_authorization"}),
    path("oauth/token", protocol.endpoint, {"name": "token"}),
    path("oauth/revoke", protocol.endpoint, {"name": "revocation"}),
]
