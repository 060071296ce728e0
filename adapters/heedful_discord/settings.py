"""`[plugins.discord]` in `config.toml`."""

from typing import Self

from pydantic import NonNegativeInt, PositiveInt, field_validator, model_validator

from heedful import Access

PLATFORM = "discord"
TOKEN = "DISCORD_TOKEN"


class DiscordSettings(Access):
    """The allow-lists, in which a workspace is a server, and the shards that this process runs."""

    shard_count: PositiveInt | None = None
    """By default, as many as Discord recommends."""
    shard_ids: frozenset[NonNegativeInt] = frozenset()
    """By default, all of them."""

    @field_validator("workspaces", "channels", "roles", "people")
    @classmethod
    def _ids_not_names(cls, listed: frozenset[str]) -> frozenset[str]:
        for entry in sorted(listed):
            if not entry.isdecimal():
                raise ValueError(f"{entry!r} is not an id. Turn on Developer Mode in Discord, then use “Copy ID”.")
        return listed

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shard_ids and max(self.shard_ids) >= (self.shard_count or 0):
            raise ValueError("`shard_ids` count from 0, and need a `shard_count` above the highest of them.")
        return self
