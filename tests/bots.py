"""A seat played through the HTTP API, as a program would."""

import json
import secrets

import httpx
from websockets.sync.client import connect

HTTP = httpx.Client(timeout=30, trust_env=False, verify=False, limits=httpx.Limits(max_keepalive_connections=0))


def call(url, method, path, key="", **options):
    """No cookie is kept, so that each call has only the key it is given."""
    headers = {"accept-language": "en", **options.pop("headers", {})} | (
        {"authorization": f"Bearer {key}"} if key else {}
    )
    return HTTP.send(httpx.Request(method, url + path, headers=headers, **options))


def codes(response):
    return [reason["code"] for reason in response.json()["reasons"]]


class Bot:
    def __init__(self, url, given, key=None):
        self.url, self.table, self.seat, self.key = url, given["table"], given["seat"], key or given["key"]
        self.api = f"/api/v1/tables/{self.table}"

    @classmethod
    def create(cls, url, game="toy", **options):
        return cls(url, call(url, "POST", "/api/v1/tables", json={"game": game, **options}).raise_for_status().json())

    def invite(self, name):
        body = {"invitation": self.state()["invitation"], "name": name}
        return Bot(self.url, call(self.url, "POST", "/api/v1/seats", json=body).raise_for_status().json())

    def through(self, url):
        """The same seat, on another server."""
        return Bot(url, {"table": self.table, "seat": self.seat, "key": self.key})

    def call(self, method, path, **options):
        return call(self.url, method, path, self.key, **options)

    def attempt(self, command, /, *, key=None, **fields):
        body = {"key": key or secrets.token_hex(8), "command": {"type": command, **fields}}
        return self.call("POST", f"{self.api}/commands", json=body)

    def send(self, command, /, **fields):
        response = self.attempt(command, **fields)
        assert response.status_code == 200, response.text
        return response.json()

    def state(self):
        return self.call("GET", self.api).raise_for_status().json()

    def log(self):
        return texts(self.state())

    def socket(self, path=None, **options):
        address = self.url.replace("http", "ws") + (path or f"{self.api}/updates")
        headers = {"authorization": f"Bearer {self.key}", "accept-language": "en"}
        return connect(address, additional_headers=headers, proxy=None, max_size=None, **options)


def texts(state):
    return [fact["text"] for line in state["log"] for fact in line["facts"]]


def until(socket, condition):
    """The first pushed state that meets the condition."""
    while not condition(state := json.loads(socket.recv(timeout=30))):
        pass
    return state
