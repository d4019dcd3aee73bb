"""One game as its people play it: they open it, join it and tap what they are sent, at random."""

from itertools import count

from bot.playground.scripted import ScriptedUser, buttons_for
from bot.preferences.stored import Preferences
from bot.table.setup import Quiet
from bot.table.state import Stage
from engine import MODES
from engine.defaults import USUAL_LENGTHS
from locales import LANGUAGES

NAMES = (
    *("Ann", "Bob", "Bob", "Cy", "Dan", "Eve", "Fay", "Gus", "Hal", "Ida", "Jon", "Kit", "Lou"),
    *("Ann >_<", "<b>", "A&B", "a_b*[", "{name}", "%s", "/stopgame", "@admin", "שרה", "\u202eMax"),
    *("\u200b", "🐍" * 64, "Ж" * 128),
)
SIZES = (5, 5, 6, 6, 7, 7, 8, 9, 11, 13)
LARGE_SIZES = (17, 21, 30)
# Seconds before somebody repeats a command or a tap that seems to have gone unheard.
RETRY_SECONDS = 20
# What people type to the bot is numbered, so that each line can be traced.
LINE = "line №{}."
# Marks a mistyped command.
TYPO = "typo№"
# After this long people stop asking for a paused game to go on.
PAUSE_PATIENCE = 120


class SimulatedGame:
    """One group and its game, of any registered mode. `regulars` also play in other groups.

    `step_seconds` is the length of a mode's own steps, for which the operator has no setting.
    """

    def __init__(
        self, telegram, database, chance, *, pace="live", regulars=(), size=None, step_seconds=None
    ):
        self.telegram, self.database, self.chance = telegram, database, chance
        self.mode = chance.choice(list(MODES))
        self.pace = pace if pace in MODES[self.mode].defaults.paces else "live"
        self.regulars = regulars
        size = size or chance.choice(LARGE_SIZES if chance.random() < 0.03 else SIZES)
        size = min(size, MODES[self.mode].max_players - 2 - len(regulars))
        language = chance.choice(LANGUAGES)
        self.host, self.outsider, *others = (
            telegram.person(chance.choice(NAMES), language, started=chance.random() < 0.7)
            for _ in range(size + 1)
        )
        self.has_referee = chance.random() < 0.1
        self.computers = chance.choice((0, 0, 0, 0, 2)) + self.has_referee
        self.guests = [*([] if self.has_referee else [self.host]), *others, *regulars][:28]
        self.people = [self.host, self.outsider, *others, *regulars]
        self.group = self.first_group = telegram.group(
            chance.choice(NAMES),
            self.people,
            kind=chance.choice(("basic", "supergroup", "forum")),
            bot=chance.choice(("admin", "admin", "member")),
        )
        self.topic = self.group.create_topic("Mafia") if self.group.kind == "forum" else None
        own_steps = MODES[self.mode].defaults.lengths.keys() - USUAL_LENGTHS.keys()
        lengths = {self.mode: dict.fromkeys(own_steps, step_seconds)} if step_seconds else {}
        database.prefer(self.group, _preferences(chance, language, lengths))
        self.users = {person.id: ScriptedUser(person, self.group, chance) for person in self.people}
        self.id = self.table = None
        self.is_deserted = self.is_forgotten = False
        # How many of his taps have been doubled, for each who does that.
        self.double_tappers = {}
        self._opened_at = self._paused_at = None
        self._tried_at = {}
        self._joining = []
        self._lines = count(1000 * len(telegram.chats))

    @property
    def is_over(self):
        return self.table is not None and self.table.stage == Stage.OVER

    def act(self):
        """A moment of play. False if everybody only waits."""
        is_busy = self._act()
        self._double_taps()
        return is_busy

    def _double_taps(self):
        for person, done in self.double_tappers.items():
            for tap in person.taps[done:]:
                if not tap.answer:
                    person.send_data(tap.data, tap.message)
            self.double_tappers[person] = len(person.taps)

    def _act(self):
        self.id = self.id or self.database.game_in(self.group)
        if not self.id:
            self.repeat_command(f"/newgame {self.mode} {self.pace}")
            return True
        self.table = self.database.table(self.id)
        self.topic = self.table.place.address.topic
        if self.table.host:
            self.host = self.telegram.people[self.table.host.id]
        self._opened_at = self._opened_at or self.telegram.clock.now()
        self._follow_links()
        if self.is_over or self.is_deserted:
            return False
        if pause := self.table.timetable.pause:
            self._paused_at = self._paused_at or self.telegram.clock.now()
            is_long = self.telegram.clock.now() > self._paused_at + PAUSE_PATIENCE
            is_given_up = pause.cause == "host" and (self.is_forgotten or is_long)
            if pause.cause == "muted" or is_given_up:
                return False
            self._agree()
            return self.chance.random() < 0.7 or self.repeat_command("/resume")
        self._paused_at = None
        return self._gather() if self.table.stage == Stage.LOBBY else self._play()

    def say(self, person, text, **details):
        if self.is_in_group(person):
            return person.write(text, self.group, topic=self.topic, **details)
        return None

    def write_privately(self, person, text=None):
        if not (person.is_deleted or person.chat.blocked):
            person.write(text or LINE.format(next(self._lines)))

    def repeat_command(self, command):
        if self._is_time_to_try(command):
            self.say(self.host if self.is_in_group(self.host) else self._any_admin(), command)
        return True

    def is_in_group(self, person):
        return self.group.member(person).is_present and not person.is_deleted

    def press(self, person, action, chat=None):
        """Taps a button of this kind on the latest message that has one."""
        for message in (chat or self.group).history[:-40:-1]:
            if not message.deleted and (found := buttons_for(message, action)):
                self._joining.append(person.tap(self.chance.choice(found), message))
                return

    def _any_admin(self):
        """Steps in for a host who has gone, as a game that an error has paused needs one."""
        if not self.group.member(self.outsider).is_admin and self.is_in_group(self.outsider):
            self.group.promote(self.outsider)
        return self.outsider

    def _follow_links(self):
        answered = [tap for tap in self._joining if tap.answer]
        self._joining = [tap for tap in self._joining if not tap.answer]
        for tap in answered:
            if tap.answer.url and not tap.person.is_deleted:
                tap.person.open_link(tap.answer.url)

    def _gather(self):
        table = self.table
        seated = {guest.id for guest in table.guests}
        missing = [p for p in self.guests if p.id not in seated and self.is_in_group(p)]
        for person in missing:
            if self.chance.random() < 0.5 and self._is_time_to_try(person):
                self.press(person, "join")
        if (
            self.has_referee
            and not table.is_referee(self.host.id)
            and self._is_time_to_try("referee")
        ):
            self.press(self.host, "referee")
        if table.computer_guests < self.computers:
            self.repeat_command(f"/addbots {self.computers}")
        is_late = self.telegram.clock.now() > self._opened_at + 3 * RETRY_SECONDS
        if is_late or not missing:
            self.repeat_command("/startgame" if table.head_count >= 5 else "/addbots 2")
        return True

    def _play(self):
        living = {person.id for _, person in self.table.living_sitters()}
        is_busy = False
        for user in self.users.values():
            user.group, user.topic, user.talks = self.group, self.topic, self.pace == "forum"
            if user.person.id in living or self.chance.random() < 0.02:
                is_busy |= user.play()
        if is_busy:
            self._answer_offers()
            self._agree()
        return is_busy

    def _answer_offers(self):
        if any(chair.offered_until for chair in self.table.chairs) and self.chance.random() < 0.4:
            person, action = self.chance.choice(((self.outsider, "seat"), (self.host, "computer")))
            self.press(person, action)

    def _agree(self):
        if self.table.motion and self._is_time_to_try(self.table.motion.number):
            for person in self.people:
                if self.chance.random() < 0.8:
                    self.press(person, "agree")

    def _is_time_to_try(self, what):
        now = self.telegram.clock.now()
        if now < self._tried_at.get(what, 0) + RETRY_SECONDS:
            return False
        self._tried_at[what] = now
        return True


def _preferences(chance, language, lengths):
    return Preferences(
        language=language,
        lengths=lengths,
        masks=chance.random() < 0.25,
        absence=chance.choice((None, None, "lenient", "strict", "off")),
        quiet=Quiet(night=chance.random() < 0.2, outsiders=chance.random() < 0.2),
    )
