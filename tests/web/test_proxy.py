"""`tablee serve --public-url --verbose`, behind a stand-in for a TLS proxy on loopback."""

import os
import re
import socket
import socketserver
import subprocess
import sys
import threading
from contextlib import closing, contextmanager, suppress

import pytest

from tests.bots import Bot, call, codes

NAME = "tablee.example.org"
PUBLIC = f"https://{NAME}"


@contextmanager
def proxy_to(port):
    """Forwards one request a connection, as if it had come for the public name from elsewhere. Sockets pass."""

    def pump(source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    class Forwarding(socketserver.BaseRequestHandler):
        def handle(self):
            added = f"\r\nHost: {NAME}\r\nX-Forwarded-For: 203.0.113.9\r\nX-Forwarded-Proto: https".encode()
            with socket.create_connection(("127.0.0.1", port)) as upstream:
                upstream.sendall(re.sub(rb"(?i)\r\nhost: [^\r]*", added, self.request.recv(65536), count=1))
                threading.Thread(target=pump, args=(self.request, upstream), daemon=True).start()
                pump(upstream, self.request)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Forwarding) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{proxy.server_address[1]}"
        proxy.shutdown()


@pytest.fixture
def behind(tmp_path):
    """The server's own address, and its proxy's. Its output goes to `log`."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "tablee", "serve", "--no-browser", "--verbose", "--port", str(port)]
    command += ["--data", tmp_path, "--public-url", "https://Tablee.Example.org:443/"]
    with (tmp_path / "log").open("w") as log:
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, env=os.environ | {"PYTHONUTF8": "1"})
    try:
        with closing(process.stdout), proxy_to(port) as proxy:
            assert process.stdout.readline().decode().split()[-1] == PUBLIC
            yield f"http://127.0.0.1:{port}", proxy
    finally:
        process.kill()
        process.wait()


def test_behind_a_proxy_links_are_public_only_keys_get_in_and_none_is_logged(behind, tmp_path, cli):
    direct, proxy = behind
    for url in behind:
        assert codes(call(url, "POST", "/api/v1/tables", json={"game": "cairn"})) == ["server.refused.stranger"]
    host_key = cli("host", "key", "--data", tmp_path).out.strip().partition("#")[2]
    claimed = call(proxy, "POST", "/host/claim", json={"key": host_key}, headers={"origin": PUBLIC})
    assert "; Secure" in claimed.headers["set-cookie"]
    key = claimed.cookies["tablee_key"]
    gm = Bot(proxy, call(proxy, "POST", "/api/v1/tables", key, json={"game": "cairn"}).json(), key)
    page, ana, invitation = f"/t/{gm.table}/", gm.invite("Ana"), gm.state()["invitation"]

    # A proxy on another machine, not named in FORWARDED_ALLOW_IPS, is not believed about the scheme.
    for bot, headers in ((gm, {}), (gm.through(direct), {"host": f"{NAME}:443"})):
        panel = bot.call("POST", f"{page}panels/table-invitation", json={}, headers=headers)
        assert f"{PUBLIC}/join#{invitation}" in panel.text
        assert "; Secure" in bot.call("GET", page, headers=headers).headers["set-cookie"]
    link = re.search(r"claim#([\w-]+)", gm.call("POST", f"{page}panels/table-seat-link", json={"seat": ana.seat}).text)
    assert call(proxy, "POST", f"{gm.api}/claim", json={"key": link[1]}).status_code == 200
    assert call(proxy, "POST", "/join/panels/welcome", json={"fragment": invitation}).status_code == 200
    assert call(proxy, "POST", "/api/v1/seats", json={"invitation": invitation}).status_code == 422
    assert gm.call("GET", page, headers={"origin": "https://other.example"}).status_code == 403
    assert gm.call("POST", f"{page}network").status_code == 403
    with ana.socket(f"{page}live", origin=PUBLIC) as live:
        live.recv(timeout=30)
        gm.send("say", text="Through the proxy")
        assert "Through the proxy" in live.recv(timeout=30)

    log = (tmp_path / "log").read_text(encoding="utf-8")
    assert f'203.0.113.9:0 - "POST {gm.api}/commands' in log
    assert [secret for secret in (host_key, key, ana.key, invitation, link[1]) if secret in log] == []
