"""Runs each notebook on a real kernel, and saves it with small pictures for reading on a code host."""

import base64
import io
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from PIL import Image

NOTEBOOKS = sorted(Path(__file__).parent.glob("*.ipynb"))
_WIDTH = 900
_EMBEDDED = re.compile(r'<img [^>]*src="data:image/png;base64,([^"]+)"[^>]*>')


def executed(path: Path) -> nbformat.NotebookNode:
    notebook = nbformat.read(path, as_version=4)
    with TemporaryDirectory() as folder:
        NotebookClient(notebook, record_timing=False, resources={"metadata": {"path": folder}}).execute()
    return notebook


def _small(png: str) -> str:
    picture, file = Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB"), io.BytesIO()
    picture.thumbnail((_WIDTH, _WIDTH), Image.Resampling.LANCZOS)
    picture.save(file, "JPEG", quality=75)
    return base64.b64encode(file.getvalue()).decode()


def _shrink(outputs: list[nbformat.NotebookNode]) -> None:
    for output in list(outputs):
        shown = output.get("data", {})
        if "image/png" in shown:
            shown["image/jpeg"] = _small(shown.pop("image/png"))
        # Code hosts drop pictures that are embedded in HTML, so each becomes an output of its own.
        for png in _EMBEDDED.findall(shown.get("text/html", "")):
            shown["text/html"] = _EMBEDDED.sub("", shown["text/html"])
            outputs.append(nbformat.v4.new_output("display_data", {"image/jpeg": _small(png)}))


if __name__ == "__main__":
    for path in NOTEBOOKS:
        notebook = executed(path)
        for cell in notebook.cells:
            _shrink(cell.get("outputs", []))
        nbformat.write(notebook, path)
