"""`heedful run`."""

import logging

from .options import ConfigOption


def run(config: ConfigOption = None) -> None:
    """Start every platform that has its tokens."""
    import asyncio

    from ..config import Config
    from ..errors import SetupError
    from ..lifecycle import load_plugins, open_agent, serve

    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s", force=True)
    logging.getLogger("heedful").setLevel(logging.INFO)
    loaded = Config.load(config)
    catalog = load_plugins(loaded)
    adapters = catalog.adapters()
    if not adapters:
        raise SetupError("No platform has its tokens. `heedful init` sets one up; `heedful chat` needs none.")

    async def start() -> None:
        async with open_agent(loaded, adapters, catalog=catalog) as agent:
            model = loaded.settings.model.name if agent.runtime.model.available else "no model"
            names = " and ".join(adapter.name for adapter in adapters)
            logging.getLogger(__name__).info(
                "Starting %s with %s. Data is in %s.", names, model, agent.runtime.database.name
            )
            await serve(agent)

    asyncio.run(start())
