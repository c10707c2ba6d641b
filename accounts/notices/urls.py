from django.urls import path

from accounts.notices.views import events, push, webhooks

urlpatterns = [
    path("me/events", events.Events.as_view()),
    path("me/webhooks", webhooks.Webhooks.as_view()),
    path("me/webhooks/<uuid:id>", webhooks.OneWebhook.as_view()),
    path("me/webhooks/<uuid:id>/deliveries", webhooks.Deliveries.as_view()),
    path("me/webhooks/<uuid:id>/test", webhooks.WebhookTest.as_view()),
    path("push-key", push.ServicePushKey.as_view()),
    path("me/push", push.Subscriptions.as_view()),
    path("me/push/<uuid:id>", push.OneSubscription.as_view()),
]
