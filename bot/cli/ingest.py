"""`kerani ingest`."""

from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import click
from tqdm import tqdm

from bot.app import App
from bot.cli.output import print_json
from retrieval.ingestion.report import IngestReport, Progress
from storage.collections import DEFAULT_COLLECTION


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--collection", default=DEFAULT_COLLECTION, show_default=True, metavar="NAME")
@click.option("--public", is_flag=True, help="Let guests read the collection.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.pass_obj
def command(
    app: App, paths: tuple[Path, ...], collection: str, public: bool, as_json: bool
) -> None:
    """Index files and folders."""
    with closing(ProgressBar()) as bar:
        report = app.library.ingest(paths, collection, public, bar)
    for warning in report.warnings:
        click.echo(f"Warning: {warning}", err=True)
    for failure in report.failures:
        click.echo(f"Error: {failure.reason}", err=True)
    if as_json:
        fields = {name: value for name, value in asdict(report).items() if name != "document_ids"}
        print_json({"collection": collection, **fields})
    else:
        click.echo(_summary(report, collection))
    if report.failures:
        raise click.exceptions.Exit(1)


def _summary(report: IngestReport, collection: str) -> str:
    return (
        f"{collection}: {report.added} added, {report.updated} updated, "
        f"{report.unchanged} unchanged, {report.removed} removed, {len(report.failures)} failed"
    )


class ProgressBar(Progress):
    """On standard error, when that is a terminal."""

    def __init__(self) -> None:
        layout = "{percentage:3.0f}%|{bar:24}| {elapsed}<{remaining} {desc}"
        self._bar = tqdm(total=0, bar_format=layout, disable=None, leave=False)
        self._files = self._begun = 0

    def files_found(self, count: int) -> None:
        self._files += count
        self._bar.total = self._files

    def file_begun(self, name: str) -> None:
        self._bar.n = self._begun
        self._begun += 1
        self._bar.set_description_str(f"{self._begun}/{self._files} {name}")

    def file_advanced(self, share: float) -> None:
        self._bar.update(min(share, self._begun - self._bar.n))

    def close(self) -> None:
        self._bar.close()
