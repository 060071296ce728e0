"""The hooks. Slack's libraries are slow to import, so they are loaded only when Slack is really used."""

from collections.abc import Mapping

from heedful import Adapter, Onboarding, hookimpl

from .onboarding import SlackOnboarding
from .settings import SECRET_NAMES, Credentials, SlackSettings


@hookimpl
def heedful_settings() -> type[SlackSettings]:
    return SlackSettings


@hookimpl
def heedful_adapters(settings: SlackSettings, secrets: Mapping[str, str]) -> list[Adapter]:
    if not any(name in secrets for name in SECRET_NAMES):
        return []
    credentials = Credentials.among(secrets, settings)
    from .adapter import SlackAdapter

    return [SlackAdapter(settings, credentials)]


@hookimpl
def heedful_onboarding(settings: SlackSettings) -> list[Onboarding]:
    return [SlackOnboarding(settings)]
