"""A throwaway PostgreSQL server on loopback.

`python -m tests.postgres COMMAND…` runs a command with TEST_DATABASE_URL set to such a server.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

# PostgreSQL refuses to run as root.
USER = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def programs() -> Path | None:
    """The folder of the server's programs, or None if it is not installed."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib").glob("postgresql/*/bin/initdb"), default=None
    )
    return Path(found).resolve().parent if found else None


class Server:
    def __init__(self, folder, fsync):
        self._fsync = fsync
        self._folder = folder
        self._port = free_port()
        self.url = f"postgresql://mafia@127.0.0.1:{self._port}/postgres"
        self._run("initdb", "--username=mafia", "--auth=trust", "-E", "UTF8", "--no-locale", "-N")

    def start(self):
        options = f"-p {self._port} -h 127.0.0.1 -k '' -c fsync={self._fsync}"
        self._run("pg_ctl", "start", "--log=log", f"--options={options}")

    def crash(self):
        self._run("pg_ctl", "stop", "--mode=immediate")

    def _run(self, program, *arguments):
        command = [programs() / program, "--pgdata=data", *arguments]
        subprocess.run(command, cwd=self._folder, user=USER, check=True, stdout=subprocess.DEVNULL)


@contextmanager
def running_server(fsync=False):
    with tempfile.TemporaryDirectory() as folder:
        if USER:
            shutil.chown(folder, USER)
        server = Server(folder, fsync)
        server.start()
        try:
            yield server
        finally:
            server.crash()


if __name__ == "__main__":
    if programs() is None:
        sys.exit("PostgreSQL is not installed.")
    with running_server() as server:
        status = subprocess.call(sys.argv[1:], env=os.environ | {"TEST_DATABASE_URL": server.url})
    sys.exit(status)
