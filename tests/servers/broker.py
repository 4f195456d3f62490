"""Valkey or Redis. It saves nothing, so a restart loses every message."""

import shutil

import redis

from tests.servers.process import NotInstalled, Server


class Broker(Server):
    def __init__(self):
        self._program = shutil.which("valkey-server") or shutil.which("redis-server")
        if not self._program:
            raise NotInstalled("Neither Valkey nor Redis is installed. On Debian: apt-get install redis-server")
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return [self._program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", "", "--appendonly", "no"]

    def ready(self):
        try:
            return self._send("PING")
        except redis.RedisError:
            return False

    def empty(self):
        self._send("FLUSHALL")

    def _send(self, command):
        with redis.Redis.from_url(self.url, socket_timeout=5) as connection:
            return connection.execute_command(command)
