"""`tickwright`, pointed at a mock on loopback and unable to reach anything else.

Usage: python offline.py PORT ARGUMENT…
"""

import os
import sys

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.cli import main

LEFT_LOOPBACK = 97


def leaves_loopback(event, arguments):
    if event == "socket.getaddrinfo":
        return arguments[0] != "127.0.0.1"
    return event == "socket.connect" and arguments[1][0] != "127.0.0.1"


def guard(event, arguments):
    # An exception would only be caught and retried.
    if leaves_loopback(event, arguments):
        os._exit(LEFT_LOOPBACK)


if __name__ == "__main__":
    sys.addaudithook(guard)
    Route.BASE = f"http://127.0.0.1:{sys.argv[1]}/api"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{sys.argv[1]}/gateway")
    sys.exit(main(sys.argv[2:]))
