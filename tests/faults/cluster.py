"""A PostgreSQL server of the test's own, which it may stop."""

import asyncio
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

_FOUND = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
PROGRAMS = Path(_FOUND).parent if _FOUND and sys.platform != "win32" else None


class Cluster:
    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        self._folder, password = folder, secrets.token_hex(16)
        self._owner = "postgres" if os.geteuid() == 0 else None  # it will not run as root
        Path(folder, "password").write_text(password)
        for path in (folder, Path(folder, "password")) if self._owner else ():
            shutil.chown(path, self._owner)
        self.url = f"postgresql://tritone:{password}@127.0.0.1:{self._port}/postgres"

    async def create(self):
        await self._run("initdb", "--no-sync", "-U", "tritone", "-A", "scram-sha-256", "--pwfile", "password")

    async def start(self):
        # Only the server crashes here, never the machine, so it need not wait for the disk.
        await self._run("pg_ctl", "start", "-w", "-l", "log", "-o", f"-F -h 127.0.0.1 -p {self._port} -k ''")

    async def crash(self, check=True):
        await self._run("pg_ctl", "stop", "-w", "-m", "immediate", check=check)

    async def _run(self, program, *arguments, check=True):
        command = [PROGRAMS / program, "-D", "data", *arguments]
        options = {"cwd": self._folder, "user": self._owner, "stdout": subprocess.DEVNULL, "check": check}
        await asyncio.to_thread(subprocess.run, command, env=os.environ | {"LC_ALL": "C.UTF-8"}, **options)


@asynccontextmanager
async def own_cluster():
    with tempfile.TemporaryDirectory() as folder:
        cluster = Cluster(folder)
        await cluster.create()
        try:
            await cluster.start()
            yield cluster
        finally:
            await cluster.crash(check=False)
