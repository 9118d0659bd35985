import lzma
import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[1]


def test_the_wheel_alone_makes_a_world_plays_and_exports(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    installed = tmp_path / "installed"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(installed)
    assert {path.name for path in installed.iterdir() if path.suffix != ".dist-info"} == {
        "worldgen",
        "travel",
        "exports",
    }

    (notice,) = installed.glob("*.dist-info/licenses/NOTICE")
    assert "System Reference Document 5.1" in notice.read_text("utf-8")

    def python(*words):
        environment = os.environ | {"PYTHONPATH": str(installed)}
        return subprocess.check_output([sys.executable, *words], cwd=tmp_path, env=environment, text=True)

    assert Path(python("-c", "import worldgen; print(worldgen.__file__)").strip()).is_relative_to(installed)
    python("-m", "worldgen", "new", "--seed", "42", "--size", "12x10")
    python("-m", "worldgen", "travel", "-C", "world-42", "--dir", "N", "--days", "2", "--auto")
    python("-m", "worldgen", "export", "-C", "world-42")
    (tmp_path / "old").mkdir()
    (tmp_path / "old/campaign.db").write_bytes(
        lzma.decompress((ROOT / "tests/campaign/saves/format-1-own-land.db.xz").read_bytes())
    )
    python("-m", "worldgen", "travel", "-C", "old", "--dir", "S", "--auto")
    python("-m", "worldgen", "export", "-C", "old")
    assert "Day 2" in (tmp_path / "old/players/key.md").read_text("utf-8")
    assert '"believed"' in (tmp_path / "world-42/players/trail.geojson").read_text("utf-8")
