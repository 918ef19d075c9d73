"""`frontier serve`."""

import json
import webbrowser
from pathlib import Path

import click

from sim.cli.output import json_option, say


@click.command()
@click.argument("folder", default=".", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--port", type=click.IntRange(0, 65535), help="Else 8412, or a free one. 0 takes a free one."
)
@click.option("--no-open", is_flag=True, help="Do not open the browser.")
@click.option("--share", is_flag=True, help="Open the players' screen to the local network.")
@json_option
def serve(folder: Path, port: int | None, no_open: bool, share: bool, as_json: bool) -> None:
    """Open the GM's screen on a folder of campaigns: this one, unless another is named.

    It runs until you press Ctrl+C. All that you do there is in the campaign's log at once.
    """
    from sim.web.server import serve_folder

    def ready(url: str, players_url: str) -> None:
        if as_json:
            click.echo(json.dumps({"url": url, "players_url": players_url}))
        else:
            say(f"Your screen is at {url} and the players' is at {players_url} (Ctrl+C stops).")
        if not no_open:
            webbrowser.open(url)

    serve_folder(folder, port, share, ready)
