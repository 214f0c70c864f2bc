"""What the table shows, sounds and does to the device: faces, contrast, sound, vibration and the screen."""

import pytest
from playwright.sync_api import expect

from tests.browser import deals
from tests.browser.duelling import button
from tests.browser.playing import STILL_CLOCK, card, faces_drawn, open_solo, perform, wait_drawn, wait_phase

# Notes each call, and lets the real one go ahead where a headless browser has it.
LISTEN = """
window.heard = {peaks: [], buzzes: 0, locks: 0};
const shape = AudioParam.prototype.setValueCurveAtTime, start = AudioBufferSourceNode.prototype.start;
AudioParam.prototype.setValueCurveAtTime = function (curve, ...when) {
  heard.peaks.push(Math.max(...curve));
  shape.call(this, curve, ...when);
};
AudioBufferSourceNode.prototype.start = function (...when) {
  window.speaker = this.context;
  window.noise = this.buffer.getChannelData(0);
  start.apply(this, when);
};
navigator.vibrate = () => ++heard.buzzes;
navigator.wakeLock.request = async () => (heard.locks++, {release: () => heard.locks--});
"""
# Notes the event whose handler is running at each call that Safari allows only in a gesture.
NOTE_GESTURES = """
window.calls = {};
const note = name => (calls[name] ??= window.event?.type ?? "no event");
window.AudioContext = class extends AudioContext { constructor() { note("audio"); super(); } };
navigator.clipboard.writeText = async () => note("copy");
navigator.share = async () => { note("share"); throw new DOMException("", "NotAllowedError"); };
"""
# All sounds fall on the same instant of a recording.
RECORD = """
window.AudioContext = class extends OfflineAudioContext {
  constructor() { super(1, 88200, 44100); window.recorder = this; }
  get currentTime() { return 0.5; }
  resume() {}
  suspend() {}
};
window.peak = async () =>
  (await recorder.startRendering()).getChannelData(0).reduce((most, at) => Math.max(most, Math.abs(at)));
"""
NOTE_FACES = """
window.faces = new Set();
const source = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, "src");
Object.defineProperty(HTMLImageElement.prototype, "src", {...source, set(address) {
  faces.add(address);
  source.set.call(this, address);
}});
"""
SLOW_LOCK = """
window.grants = [];
navigator.wakeLock.request = () => new Promise(grant => grants.push(grant));
"""
# The clock stands still until the page is left, and then the computer has moves to catch up on.
CLOCK_JUMPS_AT_LEAVING = (
    STILL_CLOCK + ";addEventListener('pagehide', () => { performance.now = () => 5000; })"
)


def change_settings(page, *names):
    button(page, "Menu").click()
    button(page, "Settings").click()
    for name in names:
        page.get_by_role("switch", name=name).click()
    button(page, "Close").click()
    wait_phase(page, "playing")


def snap_of(page, code):
    """Plays the card to a foundation. Returns the peak of the first of the two rustles that this makes."""
    wait_phase(page, "playing")
    page.evaluate("heard.peaks = []")
    perform(page, f"move {code} f")
    page.wait_for_function("heard.peaks.length === 2")
    return page.evaluate("heard.peaks[0]")


@pytest.mark.seen_and_heard
def test_sound_copying_and_sharing_begin_in_the_click_itself(new_page, shared_server):
    page = new_page(shared_server.url, scripts=[NOTE_GESTURES])
    for name in "Invite a friend", "Copy link", "Share":
        button(page, name).click()
    assert page.evaluate("calls") == {"audio": "click", "copy": "click", "share": "click"}
    expect(page.get_by_text("This browser does not let the page share.")).to_be_visible()


def test_sounds_that_fall_together_at_full_volume_do_not_clip(new_page, shared_server):
    page = open_solo(
        new_page, shared_server.url, "battle", [deals.QUICK_WIN], scripts=[RECORD], prefs={"volume": 100}
    )
    for code in deals.HEARTS[:6]:
        perform(page, f"move {code} f")
    assert 0.4 < page.evaluate("peak()") < 1


def test_faces_arrive_on_a_table_that_was_laid_before_their_drawings(new_page, static_host):
    static_host.broken.add("cards.svg")
    page = open_solo(new_page, static_host.url, "battle", [deals.QUICK_WIN])
    expect(page.locator(".board img:not([src])")).to_have_count(5)
    static_host.broken.clear()
    assert len(set(faces_drawn(page.locator(".board")))) == 5


@pytest.mark.seen_and_heard
def test_every_face_is_loaded_before_its_card_turns_up(new_page, shared_server):
    page = open_solo(new_page, shared_server.url, "battle", [deals.QUICK_WIN], scripts=[NOTE_FACES])
    page.wait_for_function("faces.size === 52")
    expect(page.locator(".board img")).to_have_count(5)


def test_no_face_is_loaded_while_the_page_is_being_left(new_page, shared_server):
    """Chromium would take it for a beacon, and the page's security policy would block it with an error."""
    decks = [deals.SLOW, deals.QUICK_WIN]
    page = open_solo(new_page, shared_server.url, "battle", decks, level=5, scripts=[CLOCK_JUMPS_AT_LEAVING])
    expect(card(page, "AH", "them")).to_have_attribute("data-pile", "reserve")
    address = page.url
    page.close()
    later = new_page(address, beside=page, scripts=[STILL_CLOCK])
    wait_phase(later, "paused")
    expect(card(later, "AH", "them")).to_have_attribute("data-pile", "f1")


def test_faces_that_turned_up_while_the_page_was_away_show_on_its_return(new_page, shared_server):
    page = open_solo(new_page, shared_server.url, "battle", [deals.QUICK_WIN])
    faces_drawn(page.locator(".board"))
    page.evaluate("dispatchEvent(new Event('pagehide'))")
    perform(page, "move AH f")
    expect(card(page, "2H").locator("img:not([src])")).to_have_count(1)
    page.evaluate("dispatchEvent(new Event('pageshow'))")
    assert "rank-2" in faces_drawn(card(page, "2H"))[0]


def test_a_screen_lock_that_is_granted_after_the_pause_is_given_back(new_page, shared_server):
    page = open_solo(new_page, shared_server.url, "battle", [deals.QUICK_WIN], scripts=[SLOW_LOCK])
    page.wait_for_function("grants.length === 1")
    button(page, "Pause").click()
    wait_phase(page, "paused")
    wait_drawn(page)
    page.evaluate("grants[0]({release: () => (window.released = true)})")
    page.wait_for_function("window.released")


@pytest.mark.seen_and_heard
def test_sound_vibration_contrast_and_the_screen_lock_follow_the_game_and_the_settings(
    new_page, shared_server
):
    page = open_solo(new_page, shared_server.url, "battle", [deals.QUICK_WIN], scripts=[LISTEN])
    page.wait_for_function("heard.locks === 1")
    snap = snap_of(page, "AH")
    assert page.evaluate("heard.buzzes") == 1
    assert page.evaluate("new Set(noise).size") == 256
    button(page, "Pause").click()
    page.wait_for_function("heard.locks === 0 && speaker.state === 'suspended'")
    button(page, "Resume").click()

    assert snap != snap_of(page, "2H") == pytest.approx(snap, rel=0.5)
    button(page, "Menu").click()
    page.get_by_role("slider", name="Volume").fill("20")
    button(page, "Close").click()
    assert 0 < snap_of(page, "3H") < snap / 6

    mute = button(page, "Sound off")
    for press, is_muted in (mute.click, "true"), (lambda: mute.press("m"), "false"), (mute.click, "true"):
        press()
        expect(mute).to_have_attribute("aria-pressed", is_muted)
    assert 'color="#c8283a"' in faces_drawn(card(page, "4H"))[0]
    change_settings(page, "Vibration", "High contrast")
    assert 'color="#c00016"' in faces_drawn(card(page, "4H"))[0]
    expect(card(page, "4H")).to_have_css("background-color", "rgb(255, 255, 255)")
    page.wait_for_function("heard.locks === 1")
    before = page.evaluate("heard")
    perform(page, "move 4H f")
    expect(page.locator(".points")).not_to_have_count(0)
    assert page.evaluate("heard") == before
