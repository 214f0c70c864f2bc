"""The settings that are a switch or a row of radio buttons, in words."""

from ..core.language import _
from ..core.words import OptionText


def setting_texts() -> dict[str, OptionText]:
    """By the names of `store.choices.SETTINGS`."""
    felts = {"green": _("Green"), "blue": _("Blue"), "wine": _("Wine"), "slate": _("Slate")}
    backs = {"blue": _("Blue"), "violet": _("Violet"), "teal": _("Teal"), "black": _("Black")}
    speeds = {"slow": _("Slow"), "normal": _("Normal"), "fast": _("Fast"), "off": _("Off")}
    four_colours = _("Blue diamonds still count as red, green clubs as black.")
    return {
        "felt": OptionText(_("Table colour"), "", felts),
        "back": OptionText(_("Your card backs"), "", backs),
        "speed": OptionText(_("Animation speed"), "", speeds),
        "four_colours": OptionText(_("Four-colour deck"), four_colours),
        "large": OptionText(
            _("Large cards and text"), _("Large ranks and suits. The cards grow where there is room.")
        ),
        "contrast": OptionText(_("High contrast"), ""),
        "dutch_letters": OptionText(_("Dutch court letters"), _("H, V and B for king, queen and jack.")),
        "left_handed": OptionText(_("Left-handed layout"), _("Moves the stock to the other side.")),
        "vibration": OptionText(_("Vibration"), ""),
        "reactions": OptionText(_("Show my opponent's reactions"), ""),
        "chat": OptionText(_("Show chat messages"), _("Only private tables have chat.")),
    }
