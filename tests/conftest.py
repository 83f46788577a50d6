import http.server
import os
import threading
from types import SimpleNamespace

import pytest
from hypothesis import settings

os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "TF_CPP_MIN_LOG_LEVEL": "3"}
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """No test reads or fills the cache of whoever runs it."""
    os.environ["CORPUSCOPE_CACHE"] = str(tmp_path_factory.mktemp("cache"))
    os.environ.pop("CORPUSCOPE_MIRROR", None)


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def server():
    """A loopback server. `faults` lists what goes wrong with the next requests: "cut" or "wrong"."""
    state = SimpleNamespace(files={}, faults=[], requests=[])

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            state.requests.append(self.path)
            content = state.files.get(self.path.partition("?")[0])
            if content is None:
                self.send_error(404)
                return
            fault = state.faults.pop(0) if state.faults else None
            self.send_response(200)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write({"cut": content[: len(content) // 2], "wrong": content[::-1], None: content}[fault])

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as httpd:
        threading.Thread(target=httpd.serve_forever, daemon=True).start()
        state.url = f"http://127.0.0.1:{httpd.server_port}"
        yield state
        httpd.shutdown()
