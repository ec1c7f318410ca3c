"""Saving a problem report, after saying what goes into it."""

from functools import partial

from companion.match import Match
from companion.record import record_text
from companion.store import StoreError
from companion.ui.device.errands import run_errand
from companion.ui.kit import Ask, confirm
from companion.ui.shell import Shell


def offer_report(shell: Shell) -> None:
    detail = (
        "It holds the last game with its players' names, the last pictures of the table, the settings, "
        "the log and the self-test.\nIt goes on a USB stick if one is in, and is sent nowhere."
    )
    ask_for_pictures = partial(shell.eye.last_pictures, partial(_save, shell))
    shell.pop_up(confirm("Save a problem report?", detail, "Save", ask_for_pictures))


def _save(shell: Shell, pictures: list[bytes] | None) -> None:
    from companion.device.report import save_report
    from companion.device.stick import NoStickError, Stick
    from companion.ui.device.findings import quick_checks, slow_checks

    home, record, quick = shell.home, _last_record(shell), quick_checks(shell)

    def save() -> str:
        checks = quick + slow_checks(home)
        save_in = partial(save_report, home=home, record=record, pictures=pictures or (), checks=checks)
        try:
            with Stick.mounted() as stick:
                path = save_in(stick.folder)
        except NoStickError:
            return f"No USB stick is in, so it is at {save_in(home.root / 'reports')}."
        return f"It is {path.relative_to(stick.root)} on the USB stick, which can be pulled out now."

    run_errand(
        shell, "Saving the report…", save, lambda where: shell.pop_up(Ask("The report is saved", where))
    )


def _last_record(shell: Shell) -> str | None:
    if shell.flow:
        return record_text(shell.flow.match.course)
    try:
        last = shell.store.history(1)
        return record_text(Match(shell.store, last[0].id).course) if last else None
    except StoreError:
        # The report is wanted most when the games cannot be read.
        return None
