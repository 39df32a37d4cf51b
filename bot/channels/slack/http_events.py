"""Events that Slack posts. Bolt checks the signature and answers the URL challenge."""

from collections.abc import Callable, Mapping

from slack_bolt import App, BoltRequest, BoltResponse
from slack_bolt.authorization import AuthorizeResult

from bot.channels.handover import MALFORMED
from bot.channels.slack.api import Api, sdk_logger
from bot.channels.slack.events import Payload


class HttpEvents:
    def __init__(self, api: Api, signing_secret: str) -> None:
        self._app = App(
            name="kerani",
            logger=sdk_logger(),
            client=api.client,
            signing_secret=signing_secret,
            authorize=lambda: AuthorizeResult(
                enterprise_id=None, team_id=api.me.team, bot_user_id=api.me.user
            ),
        )
        # Middleware runs before the acknowledgement; a listener would run after it.
        self._app.use(_store)

    def receive(
        self, headers: Mapping[str, str], body: bytes, store: Callable[[Payload], bool]
    ) -> tuple[int, str]:
        try:
            request = BoltRequest(
                body=body.decode(), headers=dict(headers), context={"store": store}
            )
        except MALFORMED:
            return 400, "not a Slack event"
        response = self._app.dispatch(request)
        return response.status, response.body


def _store(request: BoltRequest) -> BoltResponse:
    return BoltResponse(status=200 if request.context["store"](request.body) else 503)
