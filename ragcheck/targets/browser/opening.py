"""Gets from a loaded page to the chat's input, past banners, launchers, home screens, buttons and forms."""

import asyncio
import time
from contextlib import suppress

from playwright.async_api import Error

from ragcheck.core.messages import message, sentences
from ragcheck.targets.browser.advice import settings_to_try
from ragcheck.targets.browser.knowledge import Knowledge
from ragcheck.targets.browser.options import Options
from ragcheck.targets.browser.steps import fill_form
from ragcheck.targets.browser.survey import Control, Survey, take_survey
from ragcheck.targets.browser.tab import POLL, Element, NoChat, Tab

_KINDS = ("launcher", "new_chat", "input")
_CONVINCING = 6  # an input that scores less is taken only when no launcher is left to try
_REACTION = 1.5  # seconds that a click gets to show something, before a doubtful next one
_RETRY = 4.0  # seconds after which a click that changed nothing is repeated: the page's script came late
_GRACE = 3.0  # seconds that configured selectors get to match, before discovery may stand in
_MOST_CLICKS = 8
_SETTLED = 0.25  # the share of `wait.startup` after which a page at rest is taken to have no chat
_LEAST_SETTLED = 5.0  # seconds; more than `_RETRY` and `_GRACE`


class Opening:
    """The way from one loaded page to its chat's input."""

    def __init__(self, tab: Tab, options: Options, knowledge: Knowledge) -> None:
        self.found: dict[str, str] = {}  # selectors for what was clicked
        self._tab = tab
        self._options = options
        self._selectors = vars(options.selectors)
        self._knowledge = knowledge
        self._buttons = list(options.buttons)
        self._form_pending = bool(options.form)
        self._clicked: list[Control] = []
        self._at_click: set[Element] = set()
        self._acted_at = time.monotonic()
        self._retries = 0
        self._seen: set[Element] = set()
        self._nudged = False

    async def reach_input(self) -> Element:
        began = time.monotonic()
        deadline = began + self._options.wait.startup
        self._tab.settling.stir()
        while True:
            self._tab.step = message("chat_step.find")
            if await self.answer_prompts():
                deadline = time.monotonic() + self._options.wait.startup
            survey = await self._survey()
            is_over = time.monotonic() > deadline or self._has_settled()
            if chosen := self._choose_input(survey, is_last_look=is_over):
                self._note(chosen)
                self._tab.page = chosen.element.frame.page
                return chosen.element
            if is_over:
                self._tab.page = self._tab.newest  # for the screenshot
                raise await self._failure(survey, time.monotonic() - began)
            if opener := self._choose_opener(survey):
                await self._click(opener, survey)
            elif not self._nudged and not self._clicked and self._idle > _REACTION:
                self._nudged = True  # some sites load their widget at a visitor's first move
                await self._tab.page.mouse.move(1, 1)
            elif self._idle > _REACTION and not (survey.inputs or self._untried(survey)):
                self._tab.admit_own_windows()
            await asyncio.sleep(POLL)

    async def answer_prompts(self) -> bool:
        """Press the next workflow button or fill the form, if the chat shows it."""
        wanted = {"label": self._buttons[0], "anywhere": self._idle > _GRACE} if self._buttons else None
        if wanted and (button := await self._tab.find(wanted, "findButton")):
            await button.call("click")
            del self._buttons[0]
        elif self._form_pending and await fill_form(self._tab, self._options):
            self._form_pending = False
        else:
            return False
        self._acted_at = time.monotonic()
        await asyncio.sleep(3 * POLL)
        return True

    @property
    def _idle(self) -> float:
        return time.monotonic() - self._acted_at

    async def _survey(self) -> Survey:
        selectors = self._selectors
        discover = ["consent", *(kind for kind in _KINDS if not selectors[kind] or self._options.fallback)]
        survey = await take_survey(self._tab, selectors, discover)
        if survey.has_timer or not survey.elements <= self._seen:
            self._tab.settling.stir()
        elif survey.is_astir:
            self._tab.settling.note_movement()
        self._seen |= survey.elements
        return survey

    def _has_settled(self) -> bool:
        """Whether more waiting would be in vain. A page that has shown a chat before gets all its time."""
        if self._knowledge.chat_found or self._options.buttons or not (self._nudged or self._clicked):
            return False
        enough = max(self._options.wait.startup * _SETTLED, _LEAST_SETTLED)
        return min(self._idle, self._tab.settling.stillness) > enough

    def _may_use(self, control: Control) -> bool:
        configured = self._selectors.get(control.kind)
        outdated = control.kind in self._knowledge.outdated
        return control.given or not configured or outdated or self._idle > _GRACE

    def _untried(self, survey: Survey) -> list[Control]:
        tried = {control.element for control in self._clicked}
        return [opener for opener in survey.openers if opener.element not in tried and self._may_use(opener)]

    def _choose_input(self, survey: Survey, *, is_last_look: bool) -> Control | None:
        if self._buttons or not survey.inputs or not self._may_use(best := survey.inputs[0]):
            return None
        if best.given:
            return best
        untried = self._untried(survey)
        if any(opener.kind == "consent" or (opener.given and not self._clicked) for opener in untried):
            return None
        opened = [
            control for control in survey.inputs if self._clicked and control.element not in self._at_click
        ]
        rivals = opened or survey.inputs
        if len(rivals) > 1 and rivals[0].score == rivals[1].score:
            return None
        if best.plain and not opened:
            # A likelier chat may be behind a launcher, or on its way.
            is_early = min(self._idle, self._tab.settling.calm) < _REACTION or untried
            return best if self._knowledge.chat_is_plain or is_last_look or not is_early else None
        doubtful = not opened and best.score < _CONVINCING
        if doubtful and (self._idle < _REACTION or any(opener.score >= _CONVINCING for opener in untried)):
            return None
        return rivals[0]

    def _choose_opener(self, survey: Survey) -> Control | None:
        if len(self._clicked) >= _MOST_CLICKS:
            return None
        opened = [control for control in self._clicked if control.kind != "consent"]
        for opener in self._untried(survey):
            if opener.kind == "consent":
                return opener
            if survey.inputs and survey.inputs[0].score >= _CONVINCING and (opened or not opener.given):
                continue
            if opener.kind == "launcher" and opened:
                # A second launcher may be the first one's close button.
                if self._idle > _RETRY and not opener.given:
                    return opener
            elif opener.score >= _CONVINCING or self._idle > _REACTION:
                return opener
        has_popup = len(self._tab.windows) > 1
        unmoved = opened and not (survey.inputs or has_popup) and survey.elements == self._at_click
        calm = self._tab.settling.calm
        script_came = _RETRY < calm < self._idle - _REACTION
        if unmoved and (self._idle > _RETRY * 2**self._retries or script_came):
            self._retries += 1
            return opened[-1]
        return None

    async def _click(self, opener: Control, survey: Survey) -> None:
        self._tab.expects_window = True
        with suppress(Error):  # it may have gone since the survey
            if opener.kind != "consent" and not opener.given:
                self.found[opener.kind] = await opener.element.call("selectorFor")
            if opener in self._clicked:  # some pages heed only a real mouse
                await (await opener.element.handle()).click(timeout=2000)
            else:
                await opener.element.call("click")
        self._clicked.append(opener)
        self._at_click = survey.elements
        self._acted_at = time.monotonic()

    def _note(self, chosen: Control) -> None:
        was_there = not self._clicked or chosen.element in self._at_click
        self._knowledge.note_found(plain=chosen.plain and was_there)
        for control in (*self._clicked, chosen):
            matched = any(other.given and other.kind == control.kind for other in (*self._clicked, chosen))
            if not matched and self._selectors.get(control.kind):
                self._knowledge.note_outdated(control.kind)

    async def _failure(self, survey: Survey, waited: float) -> NoChat:
        seconds, step = float(min(round(waited), self._options.wait.startup)), message("chat_step.find")
        if self._buttons:
            problem = message("widget.no_button", label=self._buttons[0], seconds=seconds)
            return NoChat(message("chat_step.button"), problem)
        settings = await settings_to_try(self._tab, survey, {control.element for control in self._clicked})
        if len(survey.inputs) > 1:
            first, second = (control.label for control in survey.inputs[:2])
            return NoChat(step, sentences(message("widget.two_inputs", first=first, second=second), settings))
        key = "widget.input_unmatched" if self._options.selectors.input else "widget.no_input"
        said = [message(key, seconds=seconds), settings, message("widget.other_ways")]
        if clicked := list(dict.fromkeys(repr(control.label) for control in self._clicked)):
            said.append(message("widget.clicked", labels=clicked))
        return NoChat(step, sentences(*said))
