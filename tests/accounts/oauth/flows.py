"""An app's side of OAuth, with oauthlib as its client, and a player's answers."""

from urllib.parse import parse_qsl, urlencode, urlsplit

from oauthlib.oauth2 import DeviceClient, WebApplicationClient

from tests.harness.clients import PASSWORD

SITE = "http://localhost"
REDIRECT = "https://app.example/done"
CSRF = "c" * 32


def browser_of(client, username):
    client.http.headers["Cookie"] = f"csrftoken={CSRF}"
    client.http.headers["X-CSRFToken"] = CSRF
    cookies = client.call("POST", "/session", {"username": username, "password": PASSWORD}).cookies
    client.http.headers["Cookie"] += f"; sessionid={cookies['sessionid']}"
    return client


def query_of(url):
    return dict(parse_qsl(urlsplit(url).query))


def error_of(answer):
    assert answer.status_code == 400, answer.text
    return answer.json()["error"]


class App:
    def __init__(self, owner, client, *redirect_uris):
        uris = redirect_uris or [REDIRECT]
        self.id = owner.post("/me/apps", name="Card table", redirect_uris=uris)["client_id"]
        self.http, self.oauth = client.http, WebApplicationClient(self.id)
        self.verifier = self.oauth.create_code_verifier(64)

    def request(self, **changes):
        parameters = {
            "response_type": "code",
            "client_id": self.id,
            "redirect_uri": REDIRECT,
            "scope": "play",
            "state": "mine",
            "code_challenge": self.oauth.create_code_challenge(self.verifier, "S256"),
            "code_challenge_method": "S256",
        }
        return urlencode({k: v for k, v in (parameters | changes).items() if v is not None})

    def code(self, browser, scope="play", **consent):
        outcome = browser.post("/consent", request=self.request(scope=scope), allow=True, **consent)
        return self.oauth.parse_request_uri_response(outcome["redirect_to"], "mine")["code"]

    def post(self, route, **form):
        return self.http.post(f"{SITE}/oauth/{route}", data={"client_id": self.id} | form)

    def exchange(self, code, **changes):
        form = self.oauth.prepare_request_body(code, REDIRECT, code_verifier=self.verifier)
        return self.post("token", **dict(parse_qsl(form)) | changes)

    def token(self, browser, scope="play", **consent):
        return self.exchange(self.code(browser, scope, **consent)).json()["access_token"]

    def poll(self, device_code, **changes):
        form = DeviceClient(self.id).prepare_request_body(device_code)
        return self.post("token", **dict(parse_qsl(form)) | changes)
