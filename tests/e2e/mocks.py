"""A model hub and an OpenAI-compatible endpoint on loopback, which misbehave on request."""

import hashlib
import json
import math
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit


@dataclass
class Request:
    path: str
    headers: dict
    body: dict | None

    @property
    def last_text(self):
        return next(m["content"] for m in reversed(self.body["messages"]) if m["role"] == "user")


@dataclass
class Response:
    body: bytes | dict | list = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    cut_at: int | None = None  # The connection ends after this many bytes,
    hang: bool = False  # or stays open and silent there.


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        mock = self.server.mock
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.path, dict(self.headers), json.loads(sent) if sent else None)
        mock.requests.append(request)
        response = mock.respond(request)
        body = response.body
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(response.status)
        for name, value in (response.headers | {"Content-Length": len(data)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data[: response.cut_at])
        if response.hang:
            mock.closed.wait()

    do_POST = do_GET

    def log_message(self, *args):
        pass


class Listener(ThreadingHTTPServer):
    request_queue_size = 64


class Mock:
    def __init__(self):
        self.requests = []
        self.closed = threading.Event()
        self.listener = Listener(("127.0.0.1", 0), Handler)
        self.listener.mock = self
        self.url = f"http://127.0.0.1:{self.listener.server_port}"
        threading.Thread(target=self.listener.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.closed.set()
        self.listener.shutdown()
        self.listener.server_close()


class Hub(Mock):
    """Serves `repositories`, {name: {path: bytes}}, one file a page; `tamper` edits downloads."""

    def __init__(self):
        super().__init__()
        self.repositories = {}
        self.tamper = lambda response: response

    def respond(self, request):
        address = urlsplit(request.path)
        for name, files in self.repositories.items():
            if address.path == f"/api/models/{name}/tree/main":
                return self.page(files, int(address.query.partition("cursor=")[2] or 0))
            if address.path.startswith(f"/{name}/resolve/main/"):
                data = files[unquote(address.path.partition("/resolve/main/")[2])]
                start = int(request.headers.get("Range", "bytes=0-")[6:-1])
                return self.tamper(Response(data[start:], 206 if start else 200))
        return Response({"error": "Invalid username or password."}, 401)

    def page(self, files, index):
        path, data = list(files.items())[index]
        lfs = {"oid": hashlib.sha256(data).hexdigest()}
        entry = {"type": "file", "path": path, "size": len(data), "lfs": lfs}
        link = {"Link": f'<{self.url}/?recursive=true&cursor={index + 1}>; rel="next"'}
        return Response([entry], headers=link if index + 1 < len(files) else {})


class Endpoint(Mock):
    """Lists `models`, and answers each chat request with `chat(request)`."""

    def __init__(self, chat):
        super().__init__()
        self.chat = chat
        self.models = [{"id": "mock"}]

    @property
    def chats(self):
        return [request for request in self.requests if request.body]

    def respond(self, request):
        if request.path == "/v1/models":
            return Response({"data": self.models})
        return (
            self.chat(request) if request.path == "/v1/chat/completions" else Response(status=404)
        )


def reply(text, finish="stop", chances=None, **message):
    """A chat completion; `chances` are the probabilities of its first token's alternatives."""
    choice = {"message": {"content": text} | message, "finish_reason": finish}
    if chances:
        top = [{"token": token, "logprob": math.log(p)} for token, p in chances.items()]
        first = {"token": text, "logprob": math.log(chances[text]), "top_logprobs": top}
        choice["logprobs"] = {"content": [first]}
    return Response({"choices": [choice], "usage": {"prompt_tokens": 9, "completion_tokens": 1}})


def error(status, message, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return Response({"error": {"message": message}}, status, headers)


DAMAGED = "ai_filter(comment, 'Did it arrive damaged?')"


def spot_damage(request):
    """Reads the comments of examples/orders.csv as `DAMAGED` asks."""
    return reply("Yes" if re.search("cracked|big dent|smashed", request.last_text) else "No")
