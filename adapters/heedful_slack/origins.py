"""Where a command or a press came from, which offers ways to answer that an address alone does not."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from heedful import Outgoing

from .cache import Recent
from .directory import is_dm

RESPONSE_USES = 5
RESPONSE_LIFETIME = timedelta(minutes=30)


@dataclass(slots=True)
class Origin:
    user: str
    team: str | None
    at: datetime
    channel: str | None = None
    """None on the Home tab."""
    thread: str | None = None
    response_url: str | None = None
    """Answers even where the bot is not a member."""
    message: str | None = None
    """The message that holds the button."""
    is_ephemeral: bool = False
    responses: int = 0

    def take_response_url(self, now: datetime) -> str | None:
        """None once it is used up or has expired."""
        self.responses += 1
        return self.response_url if self.responses <= RESPONSE_USES and now - self.at < RESPONSE_LIFETIME else None


class Origins(Recent[Origin]):
    """By event id. After a restart they are gone, and answers take the ordinary routes."""

    def of(self, outgoing: Outgoing) -> Origin | None:
        """None if the reply is not for the place where its event happened."""
        origin = self.get(outgoing.reply_to or "")
        if origin is None or origin.channel is None or origin.user != outgoing.to.person.id:
            return None
        return origin if outgoing.to.place.channel == (None if is_dm(origin.channel) else origin.channel) else None
