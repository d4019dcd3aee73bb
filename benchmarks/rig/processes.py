"""Starting a program, and reading what it costs. The readings need Linux."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path

from bot.settings import Settings

ROOT = Path(__file__).parents[2]


class Process:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self._process = process
        self._folder = Path(f"/proc/{process.pid}")

    @property
    def has_ended(self) -> bool:
        return self._process.returncode is not None

    @property
    def cpu_seconds(self) -> float:
        user, system = (self._folder / "stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    @property
    def megabytes(self) -> float:
        """The most that has been resident."""
        status = (self._folder / "status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6

    async def hear(self) -> None:
        assert self._process.stdout
        await self._process.stdout.readline()

    def tell(self, line: object) -> None:
        assert self._process.stdin
        self._process.stdin.write(f"{line}\n".encode())


@asynccontextmanager
async def python(
    *arguments: str, settings: Mapping[str, object], folder: Path
) -> AsyncIterator[Process]:
    """It gets these settings and no others: the folder has no `.env`."""
    others = {k: v for k, v in os.environ.items() if k.lower() not in Settings.model_fields}
    ours = {name.upper(): str(value) for name, value in settings.items()}
    process = await asyncio.create_subprocess_exec(
        sys.executable,
        *arguments,
        env=others | ours | {"PYTHONPATH": str(ROOT), "NO_PROXY": "*", "no_proxy": "*"},
        cwd=folder,
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        yield Process(process)
    finally:
        if process.returncode is None:
            process.terminate()
        await process.wait()
