"""Drives `rowsight mcp` with the official SDK, and prints what it saw.

Arguments: the ways to connect, with commas between, then the server's command."""

import asyncio
import json
import os
import sys

from mcp import Client, StdioServerParameters

READING = "SELECT count(*) FROM t WHERE ai_filter(comment, 'Did it arrive damaged?')"


async def visit(mode, command):
    server = StdioServerParameters(command=command[0], args=command[1:], env=dict(os.environ))
    progress = []

    async def note(done, total, message):
        progress.append([done, total, message])

    async with Client(server, mode=mode) as client:
        calls = {
            "describe": await client.call_tool("describe"),
            "ask": await client.call_tool("ask", {"question": "How many orders are from Oslo?"}),
            "sql": await client.call_tool("sql", {"query": READING}, progress_callback=note),
            "wrong": await client.call_tool("sql", {"query": "SELECT citty FROM t"}),
        }
        return {name: result.model_dump(by_alias=True) for name, result in calls.items()} | {
            "version": client.protocol_version,
            "tools": [tool.name for tool in (await client.list_tools()).tools],
            "progress": progress,
        }


print(json.dumps({mode: asyncio.run(visit(mode, sys.argv[2:])) for mode in sys.argv[1].split(",")}))
