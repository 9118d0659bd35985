import pytest

from notebooks.refresh import NOTEBOOKS, executed


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_runs_on_a_real_kernel_and_shows_a_picture(path):
    outputs = [output for cell in executed(path).cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert any("image/png" in str(output.get("data")) for output in outputs)
