"""`corpuscope review`: serve the reading page until it is stopped."""

import logging
import secrets
from argparse import Namespace
from contextlib import closing, nullcontext
from pathlib import Path

from waitress import create_server

from corpuscope.cli.browser import shown_in_browser
from corpuscope.core.errors import InputError
from corpuscope.page.app import make_app
from corpuscope.page.site import Site


def review(arguments: Namespace) -> None:
    usual = [Path("results"), Path("results/example"), Path()]
    out = arguments.out or next((folder for folder in usual if (folder / "summary.json").exists()), usual[0])
    key = secrets.token_urlsafe(24)
    with closing(Site(out.resolve(), arguments.screener)) as site:
        try:
            server = create_server(make_app(site, key), host="127.0.0.1", port=arguments.port, ident="corpuscope")
        except (OSError, ValueError) as error:
            raise InputError(f"Port {arguments.port} cannot be used ({error}). Choose another with --port.") from None
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        address = f"http://127.0.0.1:{server.effective_port}/{key}/"
        print(f"{address}\nEach decision is saved at once, under {out}. Stop with Ctrl-C.", flush=True)
        with nullcontext() if arguments.no_browser else shown_in_browser(address, out.resolve()):
            server.run()
