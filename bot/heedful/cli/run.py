"""`heedful run`."""

import logging
from pathlib import Path

from .options import ConfigOption

log = logging.getLogger(__name__)


def run(config: ConfigOption = None) -> None:
    """Start every platform that has its tokens."""
    import asyncio

    asyncio.run(_run(config))


async def _run(file: Path | None) -> None:
    from ..config import Config
    from ..errors import SetupError
    from ..lifecycle import load_plugins, open_agent, serve
    from ..logs import start_logging
    from ..operations.monitoring import monitoring
    from ..operations.tuning import releasing_free_memory, tune_allocator, tune_garbage_collector

    tune_allocator()
    config = Config.load(file)
    start_logging(config.settings.monitoring.logs)
    catalog = load_plugins(config)
    adapters = catalog.adapters()
    if not adapters:
        raise SetupError("No platform has its tokens. `heedful init` sets one up; `heedful chat` needs none.")
    async with open_agent(config, adapters, catalog=catalog) as agent, monitoring(agent), releasing_free_memory():
        model = config.settings.model.name if agent.has_model else "no model"
        names = " and ".join(adapter.name for adapter in adapters)
        log.info("Starting %s with %s. Data is in %s.", names, model, agent.runtime.database.name)
        tune_garbage_collector()
        await serve(agent)
