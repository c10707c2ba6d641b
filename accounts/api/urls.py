from django.urls import path

from accounts.api import access, ledger, me, players, push, webhooks

urlpatterns = [
    path("accounts", access.Accounts.as_view()),
    path("tokens", access.Tokens.as_view()),
    path("tokens/current", access.CurrentToken.as_view()),
    path("tokens/<uuid:id>", access.OneToken.as_view()),
    path("session", access.Session.as_view()),
    path("me", me.MyAccount.as_view()),
    path("me/password", me.Password.as_view()),
    path("email-confirmations", me.EmailConfirmations.as_view()),
    path("email-restorations", me.EmailRestorations.as_view()),
    path("password-resets", me.PasswordResets.as_view()),
    path("password-resets/confirm", me.PasswordResetConfirmation.as_view()),
    path("me/ledger", ledger.Ledger.as_view()),
    path("me/ledger.csv", ledger.Statement.as_view()),
    path("me/refill", ledger.Refill.as_view()),
    path("me/webhooks", webhooks.Webhooks.as_view()),
    path("me/webhooks/<uuid:id>", webhooks.OneWebhook.as_view()),
    path("me/webhooks/<uuid:id>/deliveries", webhooks.Deliveries.as_view()),
    path("me/webhooks/<uuid:id>/test", webhooks.WebhookTest.as_view()),
    path("push-key", push.ServicePushKey.as_view()),
    path("me/push", push.Subscriptions.as_view()),
    path("me/push/<uuid:id>", push.OneSubscription.as_view()),
    path("players/<str:username>", players.OnePlayer.as_view()),
    path("leaderboard", players.Leaderboard.as_view()),
]
