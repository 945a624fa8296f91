import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from PIL import Image
from scipy.linalg import sqrtm

import mansard
from mansard.cli import main
from mansard.engine.files import write_json
from mansard.engine.massing import Block, Cells
from mansard.training.captions import agreement, write_captions
from mansard.training.captions.scheme import Unusable, validated
from mansard.training.scores.features import clean_resize
from mansard.training.scores.geometry import distances, outline
from mansard.training.scores.statistics import compare, frechet_distance

KEY = "sk-not-a-real-key"
CAPTION = "cottage, single-story, pitched roof, few windows"


def renders(folder, prompt, count, brightness=128):
    """Real buildings under noise for pictures, as `render` lays them out."""
    rng, rows = np.random.default_rng(brightness), []
    for seed in range(count):
        mansard.save(mansard.generate(prompt, seed, source="grammar").building, folder / "in" / f"{seed}.json")
        Image.fromarray(rng.normal(brightness, 20, (8, 8, 3)).astype(np.uint8)).save(folder / f"{seed}.png")
        rows.append(
            {"name": str(seed), "file": f"in/{seed}.json", "prompt": prompt, "views": [{"picture": f"{seed}.png"}]}
        )
    write_json(folder / "manifest.json", {"format_version": 1, "settings": {"size": [8, 8]}, "buildings": rows})
    return folder


@pytest.fixture(scope="module")
def huts(tmp_path_factory):
    return renders(tmp_path_factory.mktemp("huts"), f"<b>small {CAPTION}", 10)


@pytest.fixture
def service(monkeypatch):
    """A chat completions server that gives the replies in `script`, and then good ones."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.requests.append(
                (self.headers["Authorization"], json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            )
            status, text = server.script.pop(0) if server.script else (200, CAPTION.title() + ".")
            body = {"choices": [{"message": {"content": text}}]} if status == 200 else {"error": {"message": text}}
            body = text if isinstance(text, dict) else body
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Retry-After-Ms", "5")
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *_):
            pass

    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.script, server.requests = [], []
        server.options = ["--source", "service", "--url", f"http://127.0.0.1:{server.server_port}/v1"]
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def table(folder):
    return [json.loads(line) for line in (folder / "captions.jsonl").read_bytes().splitlines()]


@pytest.mark.parametrize(
    "caption",
    [CAPTION, "skyscraper, high-rise, flat roof, lots of windows", "castle, multi-story, flat roof, few windows"],
)
def test_geometry_captions_a_bare_file(tmp_path, caption):
    prompt = (
        caption + {"cottage": ", small", "skyscraper": ", 18 storeys", "castle": ", battlements"}[caption.split(",")[0]]
    )
    mansard.save(mansard.Building(mansard.generate(prompt, 2, source="grammar").building.pieces), tmp_path / "a.json")
    (tmp_path / "bad.json").write_text("[]")
    assert main(["caption", str(tmp_path), "-o", str(tmp_path)]) == 2
    assert (tmp_path / "a.txt").read_text() == caption + "\n" and len(table(tmp_path)) == 1


def test_a_service_is_retried_checked_and_asked_only_once(huts, service, tmp_path, capsys):
    service.script = [
        (429, "slow down"),
        (503, "busy"),
        (200, "It is a house."),
        (200, CAPTION),
        (400, "bad image"),
        (200, "No."),
        (200, None),
    ]
    command = ["caption", str(huts), "-o", str(tmp_path), *service.options]
    assert main(command) == 2 and len(service.requests) == 7 + 7
    assert [row["name"] for row in table(tmp_path)] == ["0", *"3456789"] and "skipping 1" in capsys.readouterr().err
    assert main(command) == 0 and len(service.requests) == 14 + 2
    assert {(row["caption"], row["source"]) for row in table(tmp_path)} == {(CAPTION, "model-labelled by gpt-4o")}
    assert "height: 100% agree" in capsys.readouterr().out
    authorisation, request = service.requests[0]
    assert authorisation == f"Bearer {KEY}" and request["messages"][0]["content"][1]["image_url"]["url"].startswith(
        "data:image/png"
    )
    assert not any(KEY in path.read_text() for path in tmp_path.rglob("*") if path.is_file())


def test_a_refused_key_stops_the_run_and_is_not_shown(huts, service, tmp_path, capsys, monkeypatch):
    service.script, command = (
        [(401, f"Incorrect key {KEY}")],
        ["caption", str(huts), "-o", str(tmp_path), *service.options],
    )
    assert main(command) == 2 and len(service.requests) == 1
    assert "Incorrect key [key]" in (errors := capsys.readouterr().err) and KEY not in errors
    monkeypatch.delenv("OPENAI_API_KEY")
    assert main(command) == 2 and "OPENAI_API_KEY" in capsys.readouterr().err


@pytest.mark.parametrize(("message", "requests"), [("API key not valid", 1), ("Bad request", 3)])
def test_a_service_that_rejects_all_is_left_early_and_costs_no_caption(huts, service, tmp_path, message, requests):
    command = ["caption", str(huts), "-o", str(tmp_path)]
    assert main(command) == 0
    before, service.script = table(tmp_path), [(400, message)] * 10
    assert main([*command, *service.options]) == 2
    assert len(service.requests) == requests and table(tmp_path) == before and len(before) == 10


def test_replies_are_read_retried_or_quoted(huts, service, tmp_path, capsys):
    service.script = [
        (200, f"<think>A house, small, with a roof.</think>\n\n{CAPTION}"),
        (200, [{"type": "thinking", "text": "Hm, well,"}, {"type": "text", "text": CAPTION}]),
        (200, CAPTION.replace("-", "\u2011")),
        (200, {"error": {"message": "upstream is busy", "code": 502}}),
        (200, CAPTION),
        (200, {"choices": [{"message": {"content": None, "refusal": "I cannot help with that"}}]}),
    ]
    assert main(["caption", str(huts), "-o", str(tmp_path), *service.options]) == 2 and len(service.requests) == 11
    assert [row["caption"] for row in table(tmp_path)] == [CAPTION] * 9
    assert "skipping 4: the model refused: 'I cannot help with that'" in capsys.readouterr().err


@pytest.mark.parametrize("with_ledger", [True, False])
def test_only_our_own_unchanged_captions_are_replaced(huts, service, tmp_path, with_ledger):
    command = ["caption", str(huts), "-o", str(tmp_path)]
    (tmp_path / "0.txt").write_text("written by hand")
    assert main(command) == 0
    (tmp_path / "1.txt").write_text("corrected")
    if not with_ledger:
        shutil.rmtree(tmp_path / ".ledger")
    service.script = [(200, other := CAPTION.replace("cottage", "cabin"))] * 8
    assert main([*command, *service.options]) == 0 and len(service.requests) == 8
    captions = [(tmp_path / f"{number}.txt").read_text().strip() for number in range(10)]
    assert captions == ["written by hand", "corrected", *[other] * 8]
    assert {row["name"]: row["caption"] for row in table(tmp_path)} == {str(n): c for n, c in enumerate(captions)}


def test_geometry_completes_a_model_that_gives_only_the_type(huts, tmp_path):
    rows, *_ = write_captions(huts, tmp_path, SimpleNamespace(name="small", identity="", describe=lambda _: "castle"))
    assert [row["caption"] for row in rows] == [row["geometry"].replace("cottage", "castle") for row in rows]
    assert list(agreement(rows)) == ["type"] and rows[0]["source"].endswith("the type model-labelled by small")


def test_a_caption_is_not_put_beside_another_building(huts, tmp_path, cottage):
    mansard.save(cottage, tmp_path / "3.json")
    assert main(["caption", str(huts), "-o", str(tmp_path)]) == 2
    assert (tmp_path / "2.txt").exists() and not (tmp_path / "3.txt").exists()


def test_replies_are_tidied_or_refused():
    assert validated("1. Cottage\n2. Single story\n3. Pitched roof\n4. Few windows") == CAPTION
    assert validated('"Castle, Multi storey,  flat roof,\nweird."') == "castle, multi-story, flat roof, weird"
    for reply in ("castle, tall, flat roof, weird", "castle, high-rise, flat roof", "=cmd(), high-rise, aa, bb", None):
        with pytest.raises(Unusable):
            validated(reply)


@pytest.mark.parametrize("width", [5, 60])
def test_the_frechet_distance_is_the_formulas(width):
    made, real = np.random.default_rng(0).normal([[[0]], [[1]]], [[[1]], [[2]]], (2, 20, width))
    first, second = np.cov(made.T), np.cov(real.T)
    expected = np.sum((made.mean(0) - real.mean(0)) ** 2) + np.trace(first + second - 2 * sqrtm(first @ second).real)
    assert frechet_distance(made, real) == pytest.approx(expected, rel=1e-3)


def test_intervals_are_as_wide_as_the_scores_vary():
    rng = np.random.default_rng(0)
    runs = [compare(rng.normal(0.5, 1, (200, 6)), rng.normal(0, 1, (200, 6)), 12, "") for _ in range(16)]
    for name in ("frechet", "kernel"):
        half_width = np.mean([np.ptp(run[name]["interval"]) / 2 for run in runs])
        assert 1.1 < half_width / np.std([run[name]["value"] for run in runs]) < 2.8
    narrow = compare(rng.normal(0, 0.3, (200, 6)), rng.normal(0, 1, (200, 6)), 2, "")
    assert narrow["precision"]["value"] > 0.95 and narrow["recall"]["value"] < 0.2


def test_resizing_keeps_fine_stripes_grey(tmp_path):
    Image.fromarray(np.tile(np.uint8([0, 255]), (600, 300))).save(tmp_path / "a.png")
    assert np.abs(clean_resize(tmp_path / "a.png", 200)[:, 3:-3] - 127.5).max() < 12


def test_a_turned_or_mirrored_copy_is_at_no_distance():
    blocks = [Block("body", "", 2, 0, 5, 0, 2, "hipped"), Block("body", "", 1, 0, 2, 1, 6, "flat")]
    turned = [b._replace(x0=b.y0 - 9, x1=b.y1 - 9, y0=-b.x1, y1=-b.x0) for b in blocks]
    mirrored = [b._replace(x0=-b.x1, x1=-b.x0) for b in blocks]
    castle = mansard.generate("castle", source="grammar").building.massing.blocks
    own, *others = (outline(Cells.of(each)) for each in (blocks, turned, mirrored, castle))
    found = distances(own, np.stack(others))
    assert found[0] == found[1] == 0 and found[2] > 0.5 and not any(np.array_equal(own, each) for each in others)


@pytest.fixture(scope="module")
def networks(tmp_path_factory):
    """Small random networks, in the files and architectures of the real ones."""
    import transformers as hub

    folder, shape = (
        tmp_path_factory.mktemp("networks"),
        {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2},
    )
    torch.manual_seed(0)
    hub.Dinov2Model(hub.Dinov2Config(**shape)).save_pretrained(folder / "dinov2")
    letters = [*"abcdefghijklmnopqrstuvwxyz"]
    words = [*letters, *(f"{letter}</w>" for letter in letters), "<|startoftext|>", "<|endoftext|>"]
    hub.CLIPTokenizer(vocab={word: number for number, word in enumerate(words)}, merges=[]).save_pretrained(
        folder / "clip"
    )
    text = shape | {"vocab_size": 54, "bos_token_id": 52, "eos_token_id": 53}
    hub.CLIPModel(hub.CLIPConfig(text_config=text, vision_config=shape, projection_dim=8)).save_pretrained(
        folder / "clip"
    )
    inception = torch.nn.Module()
    inception.layers = torch.nn.Sequential(torch.nn.Conv2d(3, 8, 3, 2), torch.nn.ReLU(), torch.nn.AvgPool2d(149))
    (folder / "hub").mkdir()
    torch.jit.script(inception).save(folder / "hub/inception-2015-12-05.pt")
    return folder


@pytest.mark.parametrize("kind", ["inception", "dinov2"])
def test_eval_tells_like_from_unlike_and_writes_a_report(huts, networks, tmp_path, kind, monkeypatch):
    monkeypatch.setenv("TORCH_HOME", str(networks))
    found = {}
    for brightness in (129, 60):
        other = renders(tmp_path / str(brightness), "small cottage", 10, brightness)
        options = [
            "--features",
            kind,
            *["--weights", networks / kind] * (kind == "dinov2"),
            "--clip",
            networks / "clip",
            "--training",
            other / "in",
            "--resamples",
            3,
        ]
        assert main(list(map(str, ["eval", huts, "--reference", other, "-o", tmp_path, *options]))) == 0
        found[brightness] = json.loads((tmp_path / "scores.json").read_bytes())["scores"]
    scores, page = found[60], (tmp_path / "report.html").read_text("utf-8")
    assert scores["frechet"]["value"] > 10 * found[129]["frechet"]["value"] and kind in scores["frechet"]["network"]
    assert len(scores) == 11 and all(
        score["samples"] == 10 and len(score["interval"]) == 2 for score in scores.values()
    )
    missed = [mansard.generate(f"<b>small {CAPTION}", seed, source="grammar").missed for seed in range(10)]
    assert scores["obedient"]["value"] == np.mean([each.keys() <= {"size"} for each in missed])
    assert scores["sound"]["value"] == 1 and scores["clip_own"] != scores["clip_fixed"]
    assert page.count("data:image/") == 1 + 10 + 10 and "&lt;b&gt;small" in page


def test_no_inception_file_that_a_user_names_is_run(huts, networks, tmp_path, capsys):
    weights = ["--weights", str(networks / "hub/inception-2015-12-05.pt")]
    assert main(["eval", str(huts), "--reference", str(huts), "-o", str(tmp_path), *weights]) == 2
    assert "only clean-fid's own" in capsys.readouterr().err


def test_pictures_made_in_other_ways_are_not_compared(huts, tmp_path, capsys):
    other = renders(tmp_path, "small cottage", 1)
    (other / "manifest.json").write_text((other / "manifest.json").read_text().replace("[8, 8]", "[9, 9]"))
    assert main(["eval", str(huts), "--reference", str(other), "-o", str(tmp_path)]) == 2
    assert "different size" in capsys.readouterr().err
