from django.urls import path

from accounts.views import access, me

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
]
