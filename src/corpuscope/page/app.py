"""The page's addresses, and who may ask for them."""

import re
from pathlib import Path
from secrets import compare_digest
from typing import Annotated

from flask import Flask, Response, abort, request
from pydantic import BaseModel, StringConstraints, ValidationError

from corpuscope.core.errors import InputError
from corpuscope.core.locations import PACKAGE
from corpuscope.page.desk import Desk, Json, OutdatedError, Value
from corpuscope.page.screening import ScreeningDesk
from corpuscope.page.site import Site

STATIC = Path(__file__).with_name("static")
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
# The port is left open, since an SSH tunnel may arrive from another.
LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?")
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",  # the address holds the key
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
    "Cache-Control": "no-store",
}
Event = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{32}$")]


class Saving(BaseModel):
    event: Event
    token: str
    value: dict[str, Annotated[str, StringConstraints(max_length=10_000)]]
    shown: Value | None
    queue: str


class Undoing(BaseModel):
    event: Event
    step: str
    token: str


def make_app(site: Site, key: str) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = 1_000_000
    app.json.sort_keys = False  # type: ignore[attr-defined]
    files = {file.name: file.read_bytes() for file in STATIC.iterdir() if file.suffix in TYPES}
    files["report.css"] = (PACKAGE / "report" / "templates" / "page.css").read_bytes()

    @app.before_request
    def admit() -> None:
        host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
        has_key = compare_digest(request.path.split("/")[1].encode(), key.encode())
        if not (has_key and LOOPBACK.fullmatch(host) and origin in (None, f"http://{host}")):
            abort(403, "Open the address that `corpuscope review` printed, with its key.")

    @app.after_request
    def harden(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    @app.get(f"/{key}/")
    @app.get(f"/{key}/<name>")
    def page(name: str = "index.html") -> Response:
        return Response(files[name], mimetype=TYPES[Path(name).suffix]) if name in files else abort(404)

    _add_api(app, site, f"/{key}/api")
    return app


def _add_api(app: Flask, site: Site, api: str) -> None:
    def desk() -> Desk:
        return site.desks.get(request.args.get("job", "")) or abort(404)

    @app.get(f"{api}/jobs")
    def jobs() -> list[Json]:
        return [each.about() | {"name": name, "notice": site.notices[name]} for name, each in site.desks.items()]

    @app.get(f"{api}/next")
    def next_item() -> Json:
        return desk().next(request.args["queue"], request.args.get("skip", ""))

    @app.get(f"{api}/item")
    def item() -> Json:
        return desk().item(request.args["token"])

    @app.get(f"{api}/past")
    def past() -> Json:
        return desk().past(request.args.get("words", ""))

    @app.get(f"{api}/status")
    def status() -> Json:
        own = desk()
        found, unread = own.status(), next(iter(own.follower.problems.values()), None)
        return found | {"update": site.update, "edition": site.edition, "problem": found.get("problem") or unread}

    @app.get(f"{api}/saved")
    def saved() -> Json:
        return {"saved": desk().is_saved(request.args["event"])}

    @app.post(f"{api}/answer")
    def answer() -> Json:
        if isinstance(own := desk(), ScreeningDesk):
            own.answer(bool(request.get_json().get("yes")))
        return {}

    @app.post(f"{api}/save")
    def save() -> Json:
        asked, own = Saving.model_validate(request.get_json()), desk()
        own.save(asked.event, asked.token, asked.value, asked.shown)
        site.note_new_decision()
        return own.next(asked.queue)

    @app.post(f"{api}/undo")
    def undo() -> Json:
        asked, own = Undoing.model_validate(request.get_json()), desk()
        own.undo(asked.event, asked.step)
        return own.item(asked.token)

    @app.post(f"{api}/update")
    def update() -> Json:
        site.start_update()
        return site.update

    app.register_error_handler(OutdatedError, lambda error: ({"error": str(error)}, 409))
    app.register_error_handler(InputError, lambda error: ({"error": str(error)}, 422))
    app.register_error_handler(ValidationError, lambda error: ({"error": f"{error.errors()[0]['msg']}."}, 422))
    app.register_error_handler(
        OSError, lambda error: ({"error": f"The file could not be written: {error.strerror}. Put that right."}, 507)
    )
