"""The referee's questions as dialogs and buttons, and the button that repeats the caller."""

from functools import partial

from companion.referee import Choice, Question
from companion.ui.host import Controller, Host
from companion.ui.kit import Ask, Button, IconButton


def choice_button(controller: Controller, choice: Choice) -> Button:
    picture = controller.pack.picture(choice.face) if choice.face else None
    act = partial(controller.referee.answer, choice)
    kind = "chosen" if choice.yes else "plain"
    return Button(kind=kind, text=choice.label, picture=picture, seat=choice.seat, act=act)


def question_dialog(controller: Controller, question: Question, large: bool = False) -> Ask:
    pack, buttons = controller.pack, [choice_button(controller, choice) for choice in question.choices]
    pictures = [pack.picture(face) for face in question.faces]
    return Ask(
        question.text, question.detail, buttons, pictures, landscape=pack.description.landscape, large=large
    )


def repeat_button(shell: Host, controller: Controller) -> list[Button]:
    """Or nothing, if there is no voice to hear."""
    if not shell.peripherals.sound.speaks:
        return []
    return [IconButton(icon="sound", name="Say it again", act=controller.live_game.caller.repeat)]
