"""`heedful chat --reload`: loads the plugins again when a file in the plugin folder has changed."""

import asyncio
from contextlib import suppress
from pathlib import Path

from heedful import Agent, Config, SetupError, load_plugins

POLL_SECONDS = 0.5


class Reloader:
    def __init__(self, config: Config) -> None:
        if config.plugin_folder is None:
            raise SetupError(f'--reload needs a folder to watch. In {config.file}: [plugins] folder = "my-plugins"')
        self._config = config
        self._folder = config.plugin_folder
        self._seen = _contents(self._folder)
        self._busy = asyncio.Lock()

    async def watch(self, agent: Agent) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            await self.refresh(agent)

    async def refresh(self, agent: Agent) -> None:
        async with self._busy:
            before, self._seen = self._seen, await asyncio.to_thread(_contents, self._folder)
            if changed := sorted({name for name, _ in before.items() ^ self._seen.items()}):
                try:
                    await agent.replace_plugins(await asyncio.to_thread(load_plugins, self._config))
                except SetupError as error:
                    print(f"Not reloaded. {error}", flush=True)
                else:
                    print(f"Reloaded after a change to {', '.join(changed)}.", flush=True)


def _contents(folder: Path) -> dict[str, bytes]:
    found = {}
    for file in folder.glob("*.py"):
        with suppress(OSError):  # Editors replace a file when they save it.
            found[file.name] = file.read_bytes()
    return found
