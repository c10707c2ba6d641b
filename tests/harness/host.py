"""A server in a folder, on which the steps of docs/hosting.md run with nothing else touched.

Its paths are under the folder, its ports are free loopback ones, and the service's user is the
test's own. `systemctl` is stood in for by running each unit's `ExecStart`.
"""

import getpass
import grp
import os
import re
import shlex
import ssl
import subprocess
import sys
from pathlib import Path

from tests.harness.processes import Process, free_port
from tests.harness.services import ROOT, clean_environment

_FOLDERS = ("etc/caddy", "etc/systemd/system", "opt/tienlen/deploy", "usr/local/bin", "var/lib")


class Host:
    def __init__(self, root: Path) -> None:
        self.root, self.port = root, free_port()
        self.url = f"https://localhost:{free_port()}"
        self.units: dict[str, Process] = {}
        self._env = clean_environment() | {
            "PATH": f"{root}/usr/local/bin:{os.environ['PATH']}",
            "TIENLEN_BOT_DELAY": "0",
            "NUMBA_CACHE_DIR": str(ROOT / ".numba_cache"),
            "XDG_CONFIG_HOME": str(root / "caddy"),
            "XDG_DATA_HOME": str(root / "caddy"),
        }
        for folder in _FOLDERS:
            (root / folder).mkdir(parents=True)
        # In place of the page's "Install". test_install.py installs the package.
        (root / "opt/tienlen/.venv").symlink_to(sys.prefix)
        for file in (ROOT / "deploy").glob("[!.]*"):
            (root / "opt/tienlen/deploy" / file.name).write_text(self._moved(file.read_text()))

    def follow(self, heading: str, block: int = 0) -> str:
        """Runs a block of the page's commands, and gives what they print."""
        page = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
        section = page.split(f"\n## {heading}\n")[1].split("\n## ")[0]
        script = self._moved(re.findall(r"```sh\n(.*?)```", section, re.DOTALL)[block])
        script = script.replace("URL=https://tienlen.example.org", f"URL={self.url}")
        printed = ""
        for step in re.split(r"^(systemctl .*)$", script, flags=re.MULTILINE):
            if step.startswith("systemctl"):
                self._systemctl(*step.replace("enable --now", "start").split()[1:])
            else:
                printed += self.run("sh", "-ec", step)
        return printed

    def run(self, *command: object) -> str:
        ran = subprocess.run(
            list(map(str, command)),
            cwd=self.root / "opt/tienlen",
            env=self._env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert ran.returncode == 0, ran.stdout
        return ran.stdout

    def trusting_caddy(self) -> ssl.SSLContext:
        authority = self.root / "caddy/caddy/pki/authorities/local/root.crt"
        return ssl.create_default_context(cafile=authority)

    def stop(self) -> None:
        for unit in self.units.values():
            unit.stop()

    def _moved(self, text: str) -> str:
        text = re.sub(r"(?<![\w/])/(etc|opt|usr/local|var)/", rf"{self.root}\g<0>", text)
        text = re.sub(r"(-o|-u|-R|\" =) tienlen ", rf"\1 {getpass.getuser()} ", text)
        text = text.replace("-g tienlen ", f"-g {grp.getgrgid(os.getgid()).gr_name} ")
        return re.sub(r"(?<=:|\s)8000\b", str(self.port), text)

    def _systemctl(self, verb: str, *names: str) -> None:
        for name in names:
            if name in self.units:
                self.units.pop(name).stop()
            if verb == "stop" or name.endswith(".timer"):
                continue
            if name == "caddy.service":
                command = ["caddy", "run", "--adapter", "caddyfile", "--config", self._caddyfile()]
            else:
                unit = (self.root / "etc/systemd/system" / name).read_text()
                command = shlex.split(re.findall("^ExecStart=(.*)", unit, re.MULTILINE)[0])
                if "Type=oneshot" in unit:
                    self.run(*command)
                    continue
            self.units[name] = Process(command, self.root / f"{name}.log", self._env)

    def _caddyfile(self) -> str:
        """The installed one, kept to loopback and to an authority that nothing else trusts."""
        private = f"admin off\nskip_install_trust\nhttp_port {free_port()}\ndefault_bind 127.0.0.1"
        text = (self.root / "etc/caddy/Caddyfile").read_text()
        text = text.replace("\n{\n", f"\n{{\n{private}\nauto_https disable_redirects\n", 1)
        text = text.replace("\treverse_proxy ", "\ttls internal\n\treverse_proxy ", 1)
        assert all(part in text for part in (private, "tls internal", self.url))
        (self.root / "Caddyfile").write_text(text)
        return str(self.root / "Caddyfile")
