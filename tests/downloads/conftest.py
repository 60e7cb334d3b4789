import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Handler(BaseHTTPRequestHandler):
    """Serves `files` with ranges, after each path's `faults`: a status with headers, or where to break off."""

    def do_GET(self):
        server, name = self.server, self.path[1:]
        server.requests.append((name, self.headers))
        fault = server.faults[name].pop(0) if server.faults[name] else None
        if isinstance(fault, tuple):
            return self.answer(*fault)
        if "keras-lexsem" not in self.headers["User-Agent"]:
            return self.answer(403)
        if name not in server.files:
            return self.answer(404)
        content = server.files[name]
        headers = {"ETag": f'"{hash(content)}"'}
        if not (server.ranges and "Range" in self.headers and self.headers.get("If-Range") in (None, headers["ETag"])):
            return self.answer(200, headers, content, fault)
        start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
        if start >= len(content):
            return self.answer(416, {"Content-Range": f"bytes */{len(content)}"})
        headers["Content-Range"] = f"bytes {start}-{len(content) - 1}/{len(content)}"
        return self.answer(206, headers, content[start:], fault)

    def answer(self, status, headers=None, body=b"", stop=None):
        self.send_response(status)
        for name, value in {**(headers or {}), "Content-Length": len(body)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body[:stop])

    def log_message(self, *details):
        pass


@pytest.fixture
def server(monkeypatch):
    """A loopback server, with downloads allowed."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as httpd:
        httpd.files, httpd.faults, httpd.requests, httpd.ranges = {}, defaultdict(list), [], True
        httpd.url = f"http://127.0.0.1:{httpd.server_port}"
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("LEXSEM_OFFLINE")
        yield httpd
        httpd.shutdown()
