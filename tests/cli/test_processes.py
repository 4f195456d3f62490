"""What only a real process shows: signals, ports and children."""

import json
import signal
import socket

import pytest
import requests

from indexer.article import Article
from indexer.sources.dump import DumpSource
from searchapi.limits import MAX_REQUEST_BYTES
from tests.commands import eventually, line_with, run, run_json, started
from tests.servers.process import free_port
from tests.wikis import SAMPLE, sample_wiki


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_index_leaves_the_last_good_one_and_running_again_finishes(tmp_path, stop):
    data, source = tmp_path / "data", tmp_path / "more.jsonl"
    texts = [each.text for each in DumpSource(SAMPLE).read() if isinstance(each, Article)]
    records = ({"id": f"n{n}", "text": f"Note {n}. {texts[n % len(texts)][n:]}"} for n in range(400))
    source.write_text("".join(json.dumps(record) + "\n" for record in records))
    with sample_wiki(data) as wiki:
        before, start = run_json(data, "pairs"), wiki.index.catalog.state()
        with started(data, "index", source) as process:
            eventually(lambda: wiki.index.catalog.state().change > start.change)
            process.send_signal(stop)
            output = process.communicate()[0]
    assert (output[:8], process.returncode) == (("Stopped.", 130) if stop == signal.SIGINT else ("", -stop))
    assert run_json(data, "pairs") == before
    assert run_json(data, "index", source)["unchanged"] == 400
    assert run_json(data, "status")["backlog"] == 0
    assert run_json(data, "duplicates", "n1")["results"]


def test_the_server_follows_the_command_line_keeps_its_port_and_takes_its_workers_with_it(tmp_path):
    sample_wiki(tmp_path).close()
    port = free_port()
    with started(tmp_path, "serve", "--port", port) as server:
        assert f"http://127.0.0.1:{port}/" in line_with(server, "Serving at")
        api = f"http://127.0.0.1:{port}/api/v1"
        assert "Portugal office" in requests.get(f"{api}/pairs").text
        run(tmp_path, "remove", "Portugal office")
        assert "Portugal office" not in requests.get(f"{api}/pairs").text

        chunked = {"headers": {"Content-Type": "application/json"}}
        reply = requests.put(f"{api}/articles/a%2Fb/Città", iter([b'{"text":', b' "Bees."}']), **chunked)
        assert reply.json()["id"] == "a/b/Città"
        endless = (b" " * 2**20 for _ in range(MAX_REQUEST_BYTES // 2**20 + 1))
        assert requests.post(f"{api}/bulk", endless, **chunked).status_code == 413

        with socket.create_connection(("127.0.0.1", port)) as bare_proxy, bare_proxy.makefile("rb") as answer:
            bare_proxy.sendall(f"GET /api/v1/pairs HTTP/1.0\r\nHost: 127.0.0.1:{port}\r\n\r\n".encode())
            assert answer.readline().split()[1] == b"403"

        refusal = run(tmp_path, "serve", "--port", port, status=1).stderr
        assert refusal == f"Error: Port {port} is in use on 127.0.0.1; choose another with --port.\n"
        server.kill()
        eventually(lambda: not is_listening(port))


def test_the_demo_serves_the_queue_and_clears_up_after_itself(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setenv("MERGEWISE_PROCESSES", "1")
    with started(tmp_path / "real", "demo", "--no-browser", "--port", free_port()) as demo:
        assert "Portugal office" in requests.get(line_with(demo, "Serving at").split()[2]).text
        demo.send_signal(signal.SIGINT)
        assert "Traceback" not in demo.communicate()[0]
    assert (demo.returncode, list(tmp_path.iterdir())) == (0, [])
