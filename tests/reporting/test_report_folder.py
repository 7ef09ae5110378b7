"""A report never replaces the user's files, and is always written."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from fewshot.reporting.report import write_report

pytestmark = pytest.mark.usefixtures("no_plots")


@pytest.fixture
def sweep(tmp_path, add_job):
    add_job(tmp_path, "probe")
    return tmp_path


def test_an_unchanged_report_is_replaced_and_keeps_its_runs(sweep):
    run = write_report(sweep).with_name("wandb") / "run.wandb"
    run.parent.mkdir()
    run.write_text("not sent yet")
    assert write_report(sweep) == sweep / "report/report.html"
    assert run.read_text() == "not sent yet"


@pytest.mark.parametrize("was_ours", [False, True])
@pytest.mark.parametrize("name", ["report.md", "tables/mine.csv"])
def test_the_report_goes_beside_the_users_work(sweep, caplog, was_ours, name):
    if was_ours:
        write_report(sweep)
    hers = sweep / "report" / name
    hers.parent.mkdir(parents=True, exist_ok=True)
    hers.write_text("mine")
    assert [write_report(sweep), write_report(sweep)] == [sweep / "report.1/report.html"] * 2
    assert hers.read_text() == "mine"
    assert "goes beside it, in report.1" in caplog.text


def test_reports_at_the_same_moment_make_one_folder(sweep):
    with ThreadPoolExecutor(3) as pool:
        pages = set(pool.map(write_report, [sweep] * 3))
    assert pages == {sweep / "report/report.html"}
