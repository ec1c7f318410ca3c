"""Steps of setting up the table that several journeys take."""


def drag_corners(app, corners):
    """On the first step of the set-up, drag each ring to a fraction of the picture."""
    picture = app.shell.screen.step.picture
    app.until(lambda: picture.preview)
    for old, new in zip(picture.corners, corners, strict=True):
        app.drag(picture.spot(old), picture.spot(new))
