"""Registers Discord. discord.py is slow to import, so it is loaded only by whatever is about to use it."""

from collections.abc import Mapping

from heedful import Adapter, Onboarding, hookimpl

from .settings import TOKEN, DiscordSettings


@hookimpl
def heedful_settings() -> type[DiscordSettings]:
    return DiscordSettings


@hookimpl
def heedful_adapters(settings: DiscordSettings, secrets: Mapping[str, str]) -> list[Adapter]:
    if TOKEN not in secrets:
        return []
    from .adapter import DiscordAdapter

    return [DiscordAdapter(settings, secrets[TOKEN])]


@hookimpl
def heedful_onboarding(settings: DiscordSettings) -> list[Onboarding]:
    from .onboarding import DiscordOnboarding

    return [DiscordOnboarding(settings)]
