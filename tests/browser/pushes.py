"""A visitor whose browser takes pushes, from a push service on loopback.

Chromium can subscribe only at its vendor's service, and no test can tap a notification. So
subscribing is stood in for, and the tap is an event sent to the worker. The rest is real.
"""

import json

from tests.harness.processes import eventually

STAND_IN = """
const held = () => JSON.parse(localStorage.getItem("stand-in"));
const subscription = (held) => held && {
  endpoint: held.json.endpoint,
  toJSON: () => held.json,
  async unsubscribe() {
    localStorage.removeItem("stand-in");
    await forgetDevice(held.json.endpoint);
  },
};
PushManager.prototype.getSubscription = async () => subscription(held());
PushManager.prototype.subscribe = async ({ applicationServerKey: key }) => {
  if (held() && held().key !== key) throw new DOMException("", "InvalidStateError");
  const json = held()?.json ?? (await newDevice(key));
  localStorage.setItem("stand-in", JSON.stringify({ key, json }));
  return subscription(held());
};
"""
# Once the worker has shown the next push, `self.silent` tells whether that made no sound.
WATCH_NEXT_PUSH = """() => {
  delete self.silent;
  registration.showNotification = async (title, options) => {
    const show = ServiceWorkerRegistration.prototype.showNotification;
    await show.call(registration, title, options);
    self.silent = !!options.silent;
  };
}"""
REPLACE_SUBSCRIPTION = """(json) => new Promise((waitUntil) => {
  PushManager.prototype.subscribe = async () => json;
  dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil }));
})"""
SHOWN = """async () => (await registration.getNotifications()).map(
  ({ title, body, data }) => ({ title, body, url: data.url }))"""
TAP = """async (tag) => {
  const [notification] = await registration.getNotifications({ tag });
  const event = new NotificationEvent("notificationclick", { notification });
  // Only a real tap lets a worker focus a window.
  WindowClient.prototype.focus = async () => {};
  await new Promise((resolve) => {
    event.waitUntil = resolve;
    dispatchEvent(event);
  });
}"""


class Phone:
    """Make it before the visitor opens a page. The visitor then presses "Notify me"."""

    def __init__(self, visitor, push_service):
        self.visitor, self.push_service, self.device = visitor, push_service, None
        self.context = visitor.page.context
        self.context.grant_permissions(["notifications"])
        self.context.expose_function("newDevice", self._new_device)
        self.context.expose_function("forgetDevice", self._forget_device)
        self.context.add_init_script(f"if (window.PushManager) {{ {STAND_IN} }}")
        self.devtools, self.registrations = self.context.new_cdp_session(visitor.page), []
        self.devtools.on(
            "ServiceWorker.workerRegistrationUpdated",
            lambda event: self.registrations.extend(event["registrations"]),
        )
        self.devtools.send("ServiceWorker.enable")

    def _new_device(self, key):
        self.device = self.push_service.new_device(key)
        return self.device.subscription

    def _forget_device(self, endpoint):
        del self.push_service.devices[endpoint.removeprefix(self.push_service.origin)]

    @property
    def worker(self):
        return self.context.service_workers[-1]

    def receive(self, type):
        """Waits for a push of this type, and has the worker deal with it."""
        message = self.until(
            lambda: next((each for each in self.device.messages if each["type"] == type), None)
        )
        self.device.messages.remove(message)
        self.deliver(message)
        return message

    def deliver(self, message):
        """Waits until it is shown, and gives whether that was silently."""
        self.worker.evaluate(WATCH_NEXT_PUSH)
        push = {"origin": self.visitor.url, "data": json.dumps(message)}
        push["registrationId"] = self.registrations[-1]["registrationId"]
        self.devtools.send("ServiceWorker.deliverPushMessage", push)
        self.until(lambda: self.worker.evaluate("'silent' in self"))
        return self.worker.evaluate("self.silent")

    def replace_subscription(self):
        """As a browser does by itself, with no page's help."""
        key = self.context.request.get("/api/v1/push-key").json()["key"]
        self.worker.evaluate(REPLACE_SUBSCRIPTION, self._new_device(key))

    def notifications(self):
        return self.worker.evaluate(SHOWN)

    def tap(self, url):
        """The notification that leads to this path."""
        with self.visitor.page.expect_event("load"):
            self.worker.evaluate(TAP, url)

    def until(self, condition):
        """Playwright hears from the browser only while it is being called."""
        return eventually(lambda: self.visitor.page.wait_for_timeout(10) or condition())


def telling_the_service(visitor, **body):
    def is_it(answer):
        request = answer.request
        return request.method == "PATCH" and request.post_data_json == body and answer.ok

    return visitor.page.expect_response(is_it)
