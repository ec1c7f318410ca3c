"""Exposure, focus, a mirrored picture, unknown cards and the film, from the screen down to the device."""

import zipfile
from functools import partial

import cv2
import numpy as np
import pytest

from companion.cli.trace import trace
from companion.data.table_set_up import TableSetUp, load_table, read_table, save_table
from companion.device import film as films
from companion.packs import open_pack
from companion.packs.adding_pictures import keep_pictures
from companion.packs.changes import create_pack
from hardware.file_camera import FileCamera
from tests.companion.device.fake_stick import FakeStick
from tests.companion.vision_process.cameras import (
    FolderCamera,
    UnfocusedCamera,
    open_webcam,
    show,
    table_with,
)
from tests.journeys.steps import sit_down
from tests.strange_pack import paint
from vision.cards.folders import faces_in


def at_the_card_step(start, camera, folder):
    app = start(partial(camera, folder), first_start=True)
    app.until("Drag each ring")
    app.tap("Next")
    return app


def finish(app):
    while app.shows("Next"):
        app.tap("Next")
    app.tap("Finish")


def brightest(app):
    pictures = []
    app.shell.vision.snapshot(pictures.append)
    app.until(lambda: pictures)
    return np.percentile(pictures[0][120:240, 125:195].max(axis=2), 95)


def test_a_card_on_dark_cloth_is_metered_and_a_restart_on_the_bare_cloth_keeps_that(start, tmp_path, home):
    show(tmp_path, table_with())
    app = at_the_card_step(start, open_webcam, tmp_path)
    app.until("Lay any card")
    show(tmp_path, table_with("palace"))
    app.until(lambda: app.shows("That reads well") and app.shows("Locked"))
    finish(app)
    assert app.shows("The table is ready for Printable Cinderella")
    assert load_table(home)[0].calibration.lens == 30

    show(tmp_path, table_with())
    app = start(partial(open_webcam, tmp_path))
    app.until(lambda: app.shell.vision.description)
    show(tmp_path, table_with("palace"))
    app.until(lambda: brightest(app) > 150)
    assert 220 <= brightest(app) <= 235


def test_a_failed_focus_is_never_called_locked_nor_the_table_ready(start, tmp_path, home):
    show(tmp_path, table_with())
    app = at_the_card_step(start, UnfocusedCamera, tmp_path)
    app.tap("Lock focus")
    app.until("It could not focus")
    assert (app.shows("Locked"), app.shell.screen.step.ids.focus.good) == (False, False)
    finish(app)
    assert app.shows("No card has been recognised yet.\nIt could not focus")
    app.tap("Try a card")
    finish(app)
    app.tap("Finish anyway")
    assert (app.screen, load_table(home)[0].done, app.shows("ready")) == ("HomeScreen", True, False)


def test_the_set_up_names_the_pack_that_it_sees_and_offers_to_teach_an_unknown_one(start, tmp_path, home):
    show(tmp_path, table_with(paint("clock")))
    app = at_the_card_step(start, FolderCamera, tmp_path)
    app.until("in no pack that the camera knows")
    app.tap("Teach your pack")
    app.tap("Cinderella")
    app.tap("The same picture")
    assert app.screen == "TeachPage"
    keep_pictures(create_pack("Gran", "cinderella", home, alike=True), [("clock", paint("clock"))])
    while app.screen != "SetUpPage":
        app.tap("Back")
    app.until("That card is from Gran")
    app.until("That reads well")
    app.tap("OK")
    finish(app)
    assert app.shows("The table is ready for Gran")
    assert app.shell.store.recall("pack:cinderella") == "gran"


def test_teaching_meters_on_its_cards_when_the_set_up_was_skipped(start, tmp_path):
    show(tmp_path, table_with())
    app = start(partial(open_webcam, tmp_path))
    app.until(lambda: app.shell.vision.description)
    for label in ("Packs", "Teach your pack", "Cinderella", "The same picture"):
        app.tap(label)
    show(tmp_path, table_with("palace"))
    app.until(lambda: brightest(app) == 255)
    app.tap("Take the picture")
    app.until(lambda: app.screen == "ReviewPage")
    assert (220 <= brightest(app) <= 235, app.shows("Glare")) == (True, False)


def test_a_mirror_is_put_right_in_mid_game_and_a_film_of_it_replays(
    start, tmp_path, home, monkeypatch, capsys
):
    usb = FakeStick(tmp_path, monkeypatch)
    seats = ((0.4, 1.0), (1.0, 0.3), (0.1, 0.0))
    save_table(home, TableSetUp(done=True, seating={3: seats}))
    show(tmp_path, table_with("prince")[:, ::-1])
    app = start(partial(FolderCamera, tmp_path))
    sit_down(app, "cinderella", ("Ann", "Bo", "Cy"))
    app.until("was a mirror image")
    assert app.shell.controller.referee.seats == ((0.6, 1.0), (0.0, 0.3), (0.9, 0.0))
    app.tap("OK")

    usb.plug_in()
    app.shell.open("settings")
    app.settle()
    app.tap("Save a problem report")
    app.tap("Add a film")
    assert app.shell.screen is app.shell.controller.table
    app.until(f"{films.FILM_SECONDS - 1} s left")
    app.tap("Film")
    app.tap("Save it now")
    app.until("The report is saved")
    assert (app.shell.film_chip, home.film.exists()) == (None, False)

    with zipfile.ZipFile(usb.root / "Companion/problem-report-1.zip") as report:
        report.extractall(tmp_path / "report")
    folder = tmp_path / "report/film"
    assert "trace film.mkv --pack cinderella --table table.json" in (folder / "replay.txt").read_text()
    table = read_table(folder / "table.json")
    assert (table.mirrored, table.seats(3)[0]) == (False, (0.6, 1.0))
    frames = list(iter(FileCamera(folder / "film.mkv").read, None))
    assert frames[-1].at >= 0.9
    assert cv2.absdiff(frames[-1].full(), table_with("prince")).mean() < 2
    trace(folder / "film.mkv", "cinderella", table=folder / "table.json")
    assert "is down: prince\n" in capsys.readouterr().out


def test_a_film_can_be_discarded_and_outlives_its_camera_and_a_failed_save(
    start, tmp_path, home, monkeypatch
):
    FakeStick(tmp_path, monkeypatch)
    keep_pictures(create_pack("Gran", "cinderella", home, alike=True), [("clock", paint("clock"))])
    show(tmp_path, table_with())
    app = start(partial(FolderCamera, tmp_path))
    app.shell.store.remember("pack:cinderella", "gran")
    app.until(lambda: app.shell.vision.description)
    app.tap("Settings")

    def film():
        app.tap("Save a problem report")
        app.tap("Add a film")
        app.until(lambda: app.shell.vision.film.seconds > 1)

    film()
    app.tap("Film")
    app.tap("Discard it")
    app.until(lambda: not app.shell.film_chip)
    assert not home.film.exists()

    film()
    (reports := home.root / "reports").write_text("in the folder's way")
    (tmp_path / "fault").write_text("unplugged")
    app.until("cannot be written")
    reports.unlink()
    for label in ("OK", "Film", "Save"):
        app.tap(label)
    app.until("The camera is unplugged")
    with zipfile.ZipFile(reports / "problem-report-1.zip") as report:
        report.extractall(tmp_path / "report")
    folder = tmp_path / "report/film"
    assert "--faces faces" in (folder / "replay.txt").read_text()
    assert list(faces_in(folder / "faces")) == list(open_pack("gran", home).faces)
    assert list(iter(FileCamera(folder / "film.mkv").read, None))[-1].at == pytest.approx(
        app.shell.vision.film.seconds - 0.1
    )
