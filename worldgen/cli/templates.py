"""Commented files for the user to fill in."""

from worldgen.cli.output import Reply, said
from worldgen.cli.quoting import quoted


def write_template(package: str, template: str, file: str, next_command: str) -> Reply:
    from importlib.resources import files

    from exports.files.writing import write_file

    path = write_file(file, (files(package) / template).read_bytes(), handout=True)
    return said(
        {"file": path}, f"Wrote {path}. Fill it in, and then:", f"  worldgen {next_command} {quoted(path)}"
    )
