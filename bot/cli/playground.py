"""`mafia-bot playground`"""

import asyncio
import os
import signal
from contextlib import AsyncExitStack, suppress
from typing import Annotated

import typer

from bot.cli.terminal import fail

USUAL_PORT = 8765


def playground(
    port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65535, help=f"By default {USUAL_PORT}, or a free one if it is taken."
        ),
    ] = None,
) -> None:
    """Play in your browser against computer players. Needs no token."""
    with suppress(KeyboardInterrupt):
        asyncio.run(_run([USUAL_PORT, 0] if port is None else [port]))


async def _run(ports: list[int]) -> None:
    from bot.playground.web.site import open_playground

    stop = asyncio.Event()
    # Windows has no such handlers.
    with suppress(NotImplementedError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    for port in ports:
        async with AsyncExitStack() as stack:
            try:
                address, _ = await stack.enter_async_context(open_playground(port))
            except OSError as error:
                reason = os.strerror(error.errno) if error.errno else str(error)
                continue
            typer.echo(f"The playground is open at {address}\nPress Ctrl+C to close it.")
            await stop.wait()
            return
    fail(f"Cannot listen on port {port}: {reason}. Choose another with --port.")
