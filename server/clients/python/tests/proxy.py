"""A proxy in front of daybit, which serves it under a sub-path and fails as a test tells it to."""

import json
from collections import deque
from contextlib import suppress
from dataclasses import dataclass

from servers import SUB_PATH, Handler, Server, new_http


@dataclass
class Exchange:
    """One request to the proxy."""

    client: Handler
    body: bytes
    server: Server

    def forward(self):
        url = self.server.http.base_url.copy_with(raw_path=self.client.path.encode())
        headers = [(name, value.encode("latin-1")) for name, value in self.client.headers.items()]
        with new_http() as http:
            return http.request(self.client.command, url, headers=headers, content=self.body)


class Proxy:
    def __init__(self, server):
        self.server = server
        self.seen = []
        self._plan = deque()

    def plan(self, *handlers):
        """Handles each of the next requests with one of these. Any after them are passed on."""
        self._plan.extend(handlers)

    def handle(self, client):
        exchange = Exchange(client, client.read_body(), self.server)
        self.seen.append(exchange)
        if not client.path.startswith(f"{SUB_PATH}/"):
            client.answer(404, b"outside the sub-path")
            return
        handler = self._plan.popleft() if self._plan else pass_on
        handler(exchange)


def pass_on(exchange):
    response = exchange.forward()
    exchange.client.answer(response.status_code, response.content)


def lose_request(exchange):
    exchange.client.close_connection = True


def lose_answer(exchange):
    exchange.forward().raise_for_status()
    exchange.client.close_connection = True


def hang(exchange):
    """Says nothing until the client leaves."""
    exchange.client.rfile.read(1)


def trickle(exchange):
    """Sends an answer that never ends, and never pauses for long."""
    exchange.client.send_response(200)
    exchange.client.end_headers()
    with suppress(ConnectionError):
        while True:
            exchange.client.wfile.write(b" ")


def answer_with(status, body=b"", headers=None):
    return lambda exchange: exchange.client.answer(status, body, headers)


def refuse(status, code, headers=None):
    problem = {"title": "Refused", "status": status, "code": code, "detail": "the proxy says no"}
    return answer_with(status, json.dumps(problem).encode(), headers)


def rewrite_answer(edit):
    def handler(exchange):
        response = exchange.forward()
        document = response.json()
        edit(document)
        exchange.client.answer(response.status_code, json.dumps(document).encode())

    return handler


def then_set_clock(first_handler, now):
    def handler(exchange):
        # The client learns of a loss only when the connection closes, which is after this.
        first_handler(exchange)
        exchange.server.set_clock(now)

    return handler
