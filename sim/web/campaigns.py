"""The list of campaigns."""

from starlette.responses import Response

from sim.api import Refusal
from sim.api.live.campaign import Campaign, Standing
from sim.web.asking import Ask, address_of, page


def campaigns(ask: Ask) -> Response:
    found = [(it, address_of(it), _opened(it)) for it in ask.screen.library.campaigns()]
    return ask.show("campaigns.html", found=found)


def _opened(campaign: Campaign) -> Standing | str:
    """Or why it cannot be."""
    try:
        return campaign.now()
    except (Refusal, OSError) as error:
        return str(error)


ROUTES = [page("/", campaigns)]
