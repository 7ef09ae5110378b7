"""W&B online, against a server of the test's own on loopback."""

import gzip
import json
import os
import socket
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

PROGRAM = """
import os, sys
from fewshot.runs.tracking import wandb_run

with wandb_run({"project": "study", "entity": None, "mode": None, "dir": "job"}, name="the-run") as run:
    run.log({"f1": 0.5})
    print(run.settings.mode)
print(os.environ.get("WANDB_ERROR_REPORTING"))
"""


class Handler(BaseHTTPRequestHandler):
    """Answers just enough of W&B's GraphQL for a run to start, upload its files and finish."""

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.headers.get("Content-Encoding") == "gzip":
            body = gzip.decompress(body)
        self.server.received.append(f"{self.path} {self.headers} {body.decode(errors='replace')}")
        variables = json.loads(body).get("variables") or {} if self.path == "/graphql" else {}
        project = {"name": "study", "entity": {"name": "team"}}
        uploads = [{"name": name, "uploadUrl": f"{self.server.url}/upload"} for name in variables.get("files", [])]
        data = {
            "viewer": {"id": "1", "entity": "team", "username": "user", "flags": "{}", "teams": {"edges": []}},
            "upsertBucket": {"bucket": {"id": "1", "name": variables.get("name"), "project": project}},
            "createRunFiles": {"runID": "1", "uploadHeaders": [], "files": uploads},
        }
        reply = json.dumps({"data": data}).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    def do_PUT(self):
        self.do_POST()

    def log_message(self, *_):
        pass


@pytest.fixture
def server(wandb_home):
    """A self-hosted server, named in W&B's settings file as `wandb login --host` leaves it."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.received, server.url = [], f"http://127.0.0.1:{server.server_port}"
        Path(os.environ["WANDB_CONFIG_DIR"], "settings").write_text(f"[default]\nbase_url = {server.url}\n")
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def login(server):
    netrc = Path(os.environ["HOME"], ".netrc")
    netrc.write_text(f"machine 127.0.0.1:{server.server_port}\n  login user\n  password local-{'0' * 40}\n")
    netrc.chmod(0o600)


@pytest.fixture
def python(tmp_path):
    """Runs Python in a folder with a telling name, and returns the words that it prints."""
    folder = tmp_path / "ward-seven"
    folder.mkdir()
    (folder / "telling_name.py").write_text(PROGRAM)
    environment = {name: value for name, value in os.environ.items() if not name.startswith("WANDB_")}

    def run(*arguments):
        home = {name: os.environ[name] for name in ("HOME", "WANDB_DATA_DIR", "WANDB_CACHE_DIR", "WANDB_CONFIG_DIR")}
        command = [sys.executable, *(arguments or [folder / "telling_name.py"])]
        done = subprocess.run(command, cwd=folder, env=environment | home, capture_output=True, text=True, timeout=90)
        assert done.returncode == 0, done.stderr
        return done.stdout.split()

    return run


def test_a_self_hosted_login_goes_online_and_sends_no_path(server, login, python):
    mode, error_reporting = python()
    sent = "".join(server.received)
    assert mode == "online"
    assert "the-run" in sent
    assert "f1" in sent
    private = ("ward-seven", "telling_name", sys.prefix, socket.gethostname())
    assert [name for name in private if name in sent] == []
    assert error_reporting == "None"


def test_wandb_offline_is_obeyed(server, login, python):
    Path(os.environ["WANDB_CONFIG_DIR"], "settings").write_text(f"[default]\nbase_url = {server.url}\nmode = offline\n")
    assert python()[0] == "offline"
    assert server.received == []


def test_with_no_login_the_run_is_offline(server, python):
    assert python()[0] == "offline"
    assert server.received == []
