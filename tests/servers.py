"""The servers that tests run: the product's own, and a plain static host."""

import atexit
import contextlib
import functools
import gzip
import http.server
import io
import socket
import ssl
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from pathlib import Path

COMMAND = (sys.executable, "-m", "patience_duel")
START_LIMIT_S = 180
SUB_PATH = "/games/patience/"

_port_holders = contextlib.ExitStack()
atexit.register(_port_holders.close)


def free_port():
    """It stays bound, so the system gives it to nobody else before a server starts there, or between two."""
    holder = _port_holders.enter_context(socket.socket())
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("", 0))
    return holder.getsockname()[1]


def fetch(url, **headers):
    """A response from a local server, past any proxy that the environment names."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    return opener.open(urllib.request.Request(url, headers=headers), timeout=60)


class Server:
    """`patience-duel serve` in a process of its own. It keeps its port when it is started again."""

    def __init__(self, *arguments, command=COMMAND, port=None, **popen):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}/"
        self._command = [*command, "serve", "--port", str(self.port), *map(str, arguments)]
        self._popen = popen
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115
        self.process = None

    def start(self):
        self.process = subprocess.Popen(self._command, stdout=self._log, stderr=self._log, **self._popen)
        deadline = time.monotonic() + START_LIMIT_S
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                fetch(self.url + "healthz").close()
            except OSError:
                time.sleep(0.05)
            else:
                return self
        self.kill()
        raise AssertionError(f"the server did not start:\n{self.output()}")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        self.start()

    def output(self):
        self._log.seek(0)
        return self._log.read()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        self._log.close()


def self_signed(folder, host):
    """The paths of a new certificate for this IP address, and of its key."""
    request = "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    subject = f"-subj /CN=test -addext subjectAltName=IP:{host}"
    subprocess.run(f"{request} {subject}".split(), cwd=folder, check=True, capture_output=True)
    return folder / "fullchain.pem", folder / "privkey.pem"


class StaticHost:
    """Python's own `http.server` on a folder, under a sub-path if one is given. It has no service.

    `folder` may be changed while it runs. Downloads whose path has an ending in `broken` are cut halfway,
    and those in `held` wait there until the ending is taken out. Those in `halved` are the first half of the
    file, sent as if it were whole and to be cached for a year. Those in `compressed` are sent with gzip.
    With `error_page`, that file of the folder answers for a missing one. With `certificate`, it speaks https.
    """

    def __init__(self, folder, prefix="/", host="127.0.0.1", certificate=None, port=None):
        self.folder = folder
        self.prefix = prefix
        self.broken = set()
        self.held = set()
        self.halved = set()
        self.compressed = set()
        self.error_page = None
        self.requests = []
        self.port = port or free_port()
        self.url = f"{'https' if certificate else 'http'}://{host}:{self.port}{prefix}"
        self._host, self._certificate = host, certificate
        self._server = None

    def start(self):
        self._server = _QuietServer((self._host, self.port), functools.partial(_Handler, self))
        if self._certificate:
            tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            tls.load_cert_chain(*self._certificate)
            self._server.socket = tls.wrap_socket(self._server.socket, True, do_handshake_on_connect=False)
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def kill(self):
        self.held.clear()
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


class _QuietServer(http.server.ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError | ssl.SSLError):
            super().handle_error(request, client_address)


class _Handler(http.server.SimpleHTTPRequestHandler):
    def __init__(self, host, *arguments):
        self.host = host
        super().__init__(*arguments, directory=host.folder)

    def send_head(self):
        self.host.requests.append(self.path)
        if not self.path.startswith(self.host.prefix):
            return self.send_error(404)
        self.path = self.path[len(self.host.prefix) - 1 :]
        file = Path(self.translate_path(self.path))
        file = file / "index.html" if file.is_dir() else file
        if not file.is_file():
            if self.host.error_page:
                return self._answer(404, Path(self.directory, self.host.error_page))
        elif file.as_posix().endswith(tuple(self.host.halved)):
            year = {"Cache-Control": "max-age=31536000, immutable"}
            return self._answer(200, file, lambda content: content[: len(content) // 2], year)
        elif file.name.endswith(tuple(self.host.compressed)):
            headers = {"Content-Encoding": "gzip", "Cache-Control": "max-age=600"}
            return self._answer(200, file, lambda content: gzip.compress(content, 6), headers)
        return super().send_head()

    def _answer(self, status, file, change=bytes, headers=()):
        body = change(file.read_bytes())
        self.send_response(status)
        for name, value in dict(headers).items():
            self.send_header(name, value)
        self.send_header("Content-Type", self.guess_type(file))
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return io.BytesIO(body)

    def copyfile(self, source, output):
        content = source.read()
        output.write(content[: len(content) // 2])
        while self.path.endswith(tuple(self.host.held)):
            time.sleep(0.05)
        if not self.path.endswith(tuple(self.host.broken)):
            output.write(content[len(content) // 2 :])

    def log_message(self, *_):
        pass
