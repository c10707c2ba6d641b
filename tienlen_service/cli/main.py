"""Picks the command. Imports are late, as `verify` and `arena` need no Django."""

import argparse
import io
import os
import sys
from importlib import import_module

USAGE = """\
usage: tienlen COMMAND [--help]

Run the service
  serve          everything on one machine, with no server to install
  web            the web server alone
  worker         the Celery workers alone: bots, clocks, deliveries and reviews
  beat           the sweep alone, which finds overdue work

Check and repair
  verify         check records and exports, offline
  watch-log      check that a service's public log has only grown
  audit          check the whole database
  seal           enter in the log every finished game that it lacks
  check          tell what works: database, queues, mail and backups

Back up
  backup         write the database and its generated key to one file, while it runs
  restore        bring such a file back, into SQLite or PostgreSQL
  rotate-keys    take up a new secret key or signing key
  renew-seeds    replace unused seeds after a disk was rolled back

Moderate
  invite         print a code to sign up with, for TIENLEN_SIGNUP=invite
  reports        list the players' reports, or close one
  suspend        shut a player out, and resign their games
  reinstate      end a suspension
  rename         replace a player's name
  erase          erase an account
  adjust         correct a player's chips, or a game's payout

Play
  play           a game in the terminal, on any server
  arena          play bots against bots
  bot            play a bot's games on any server, as a program

Django's own commands work too, such as migrate and createsuperuser (see `tienlen help`).
--data DIR, or TIENLEN_DATA, names the data folder (default: ./tienlen-data).
"""

_STANDALONE = {
    "verify": "tienlen_service.cli.verify",
    "watch-log": "tienlen_service.cli.watch_log",
    "play": "tienlen_client.terminal",
    "arena": "games.bots.arena.command",
    "bot": "tienlen_service.cli.bot.command",
}
_SERVERS = ("serve", "web", "worker", "beat")


def main() -> int:
    for stream in (sys.stdout, sys.stderr):
        # A console that cannot show Vietnamese must not crash on it.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # Databases, dumps and backups hold live hands.
    os.umask(0o077)
    command, *arguments = sys.argv[1:] or ["--help"]
    if command in ("-h", "--help"):
        print(USAGE)
        return 0
    try:
        if command in _STANDALONE:
            return int(import_module(_STANDALONE[command]).main(arguments))
        return _with_django(sys.argv[1:])
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # As when piped into `head`. Without this, Python complains again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141


def _with_django(argv: list[str]) -> int:
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.db import OperationalError

    from tienlen_service import data_folder
    from tienlen_service.cli import servers

    folder = argparse.ArgumentParser(prog="tienlen", add_help=False, allow_abbrev=False)
    folder.add_argument("--data")
    options, rest = folder.parse_known_args(argv)
    command, *arguments = rest or ["help"]
    command = command if command.startswith("-") else command.replace("-", "_")
    if options.data:
        os.environ["TIENLEN_DATA"] = options.data
    data_is_named = any(os.environ.get(name) for name in ("TIENLEN_DATA", "DATABASE_URL"))
    os.environ["TIENLEN_DATA"] = str(data_folder.location())
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tienlen_service.settings")
    try:
        if command in _SERVERS:
            return servers.main(command, arguments)
        # Django would swallow a bad setting's error here, and fail later with a traceback.
        django.setup()
        if command == "check" and "--deploy" not in arguments:
            return int(import_module("tienlen_service.cli.check").main(arguments))
        from tienlen_service.cli import startup

        startup.run_management_command(command, arguments, data_is_named=data_is_named)
    except (ImproperlyConfigured, OperationalError) as error:
        print(servers.error_line(error), file=sys.stderr)
        return 1
    finally:
        data_folder.give_to_owner()
    return 0
