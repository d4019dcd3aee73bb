"""Keeps other sites from reading, driving or framing the playground."""

from aiohttp import web
from aiohttp.typedefs import Handler

# Any other name could be one that a stranger's DNS has pointed at this machine.
_OWN_NAMES = ("127.0.0.1", "localhost")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def guard(app: web.Application) -> None:
    app.middlewares.append(_refuse_strangers)
    app.on_response_prepare.append(_add_headers)


@web.middleware
async def _refuse_strangers(request: web.Request, handler: Handler) -> web.StreamResponse:
    host = request.headers.get("Host", "")
    name, _, port = host.partition(":")
    if name not in _OWN_NAMES or (port and not port.isdecimal()):
        raise web.HTTPForbidden(text="The playground answers only as 127.0.0.1 or localhost.")
    foreign_origin = request.headers.get("Origin", f"http://{host}") != f"http://{host}"
    foreign_site = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
    # A link to the page itself is harmless, wherever it stands.
    if foreign_origin or (foreign_site and request.path != "/"):
        raise web.HTTPForbidden(text="The playground takes no requests from other sites.")
    # No form can send JSON, and another site's script would need a permission that is never given.
    if request.method == "POST" and request.content_type != "application/json":
        raise web.HTTPUnsupportedMediaType(text="The playground takes only JSON.")
    return await handler(request)


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
