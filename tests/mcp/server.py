"""A real MCP server. Run as a script, it speaks over stdio."""

import asyncio
import os

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError


def make_server(closed):
    server = MCPServer("tracker", log_level="CRITICAL")

    @server.tool()
    def count(project: str) -> str:
        """Count a project's open tickets."""
        return f"{project} has 7 tickets"

    @server.tool()
    def close(ticket: int) -> str:
        closed.append(ticket)
        return "closed"

    @server.tool()
    def refuse() -> str:
        raise ToolError("no such project")

    @server.tool()
    async def hang() -> str:
        await asyncio.Event().wait()

    @server.tool()
    def variable(name: str) -> str:
        return f"it is {os.environ.get(name)}"

    @server.tool()
    def crash() -> str:
        os._exit(1)

    return server


if __name__ == "__main__":
    make_server([]).run()
