"""The endpoints that an app calls. They take forms, and answer as the RFCs say."""

from typing import TYPE_CHECKING

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from accounts.oauth.services.codes import SCOPES
from tienlen_service.plumbing.http.links import site_of
from tienlen_service.plumbing.http.throttles import ANONYMOUS_CALLS, Rate, address_of
from tienlen_service.plumbing.messages import Message

if TYPE_CHECKING:
    from accounts.oauth.services.server import Server

DEVICE_CODES = Rate(Message("device codes for this address"), 300, 600)


def server_for(request: HttpRequest) -> "Server":
    from accounts.oauth.services.server import Server

    return Server(site_of(request))


@require_safe
def metadata(request: HttpRequest) -> HttpResponse:
    """RFC 8414."""
    site = site_of(request)
    return JsonResponse(
        {
            "issuer": site,
            "authorization_endpoint": f"{site}/oauth/authorize",
            "device_authorization_endpoint": f"{site}/oauth/device",
            "token_endpoint": f"{site}/oauth/token",
            "revocation_endpoint": f"{site}/oauth/revoke",
            "scopes_supported": SCOPES,
            "response_types_supported": ["code"],
            "response_modes_supported": ["query"],
            "grant_types_supported": [
                "authorization_code",
                "urn:ietf:params:oauth:grant-type:device_code",
            ],
            "code_challenge_methods_supported": ["S256"],
            "token_endpoint_auth_methods_supported": ["none"],
            "revocation_endpoint_auth_methods_supported": ["none"],
            "authorization_response_iss_parameter_supported": True,
        }
    )


@csrf_exempt
@require_POST
def endpoint(request: HttpRequest, name: str) -> HttpResponse:
    """`name` is Authlib's: `token`, `device_authorization` or `revocation`."""
    limit = DEVICE_CODES if name == "device_authorization" else ANONYMOUS_CALLS
    limit.spend(address_of(request))
    if why := _fault_of_form(request):
        return JsonResponse({"error": "invalid_request", "error_description": why}, status=400)
    if name == "token":
        return server_for(request).create_token_response(request.POST)
    return server_for(request).create_endpoint_response(name, request.POST)


def _fault_of_form(request: HttpRequest) -> str | None:
    if request.content_type != "application/x-www-form-urlencoded":
        return "Send the parameters as application/x-www-form-urlencoded."
    if any(len(values) > 1 for _, values in request.POST.lists()):
        return "Give each parameter only once."
    if not request.POST.get("client_id"):
        return "Give client_id in the form. Apps have no secret, so send no Authorization header."
    return None
