"""The tables. Times are seconds since the Unix epoch; a topic of 0 means no topic."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    Double,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    false,
    text,
)

metadata = MetaData()

# SQLite counts up by itself only in a column of type INTEGER.
Serial = BigInteger().with_variant(Integer, "sqlite")

people = Table(
    "people",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("language", String),
    Column("reachable", Boolean, nullable=False),
)

groups = Table(
    "groups",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("state", Text, nullable=False),
)

games = Table(
    "games",
    metadata,
    Column("id", String, primary_key=True),
    Column("chat", BigInteger, nullable=False),
    Column("topic", BigInteger, nullable=False),
    Column("mode", String, nullable=False),
    Column("pace", String, nullable=False),
    Column("status", String, nullable=False),
    Column("phase", String),
    Column("winner", String),
    Column("opened_at", Double, nullable=False),
    Column("ended_at", Double),
    # The game's next timer; the others are in its state.
    Column("due_at", Double),
    Column("format", Integer, nullable=False),
    # JSON, which is packed once the game is over.
    Column("state", Text, nullable=False),
    # Whose share of the open games it counts towards. Cleared when it ends.
    Column("opener", BigInteger),
    Index("games_by_opener", "opener"),
    # Once it is over, its events, one a line. In a row of their own they would waste half a page.
    Column("packed_events", Text),
    Index("games_by_due", "due_at"),
    Index("games_by_chat", "chat", "ended_at"),
    Index("open_games_by_pace", "pace", "ended_at"),
    Index(
        "one_game_a_topic",
        "chat",
        "topic",
        unique=True,
        sqlite_where=text("ended_at IS NULL"),
        postgresql_where=text("ended_at IS NULL"),
    ),
)

# The events of open games.
events = Table(
    "events",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("game", String, nullable=False),
    Column("event", Text, nullable=False),
    Index("events_by_game", "game", "id"),
)

# Who has, or had, a part in which game.
parts = Table(
    "parts",
    metadata,
    Column("game", String, primary_key=True),
    Column("person", BigInteger, primary_key=True, autoincrement=False),
    # The game is open and he is still in it, dead or alive, or referees it.
    Column("present", Boolean, nullable=False),
    # He waits in a live lobby or is alive in a live game.
    Column("busy", Boolean, nullable=False),
    Column("since", Double, nullable=False),
    Index("parts_by_person", "person", "present", "since"),
    Index(
        "one_live_game_a_person",
        "person",
        unique=True,
        sqlite_where=text("busy"),
        postgresql_where=text("busy"),
    ),
)

# What each finished game was for each person who sat in it.
results = Table(
    "results",
    metadata,
    Column("person", BigInteger, primary_key=True, autoincrement=False),
    Column("game", String, primary_key=True),
    Column("role", String, nullable=False),
    Column("side", String, nullable=False),
    Column("outcome", String, nullable=False),
    # The ids of those that he earned in it, with spaces between.
    Column("honours", Text),
)

ratings = Table(
    "ratings",
    metadata,
    Column("chat", BigInteger, primary_key=True, autoincrement=False),
    Column("mode", String, primary_key=True),
    Column("person", BigInteger, primary_key=True, autoincrement=False),
    # His name and the group's, as they were in his last rated game there.
    Column("name", Text, nullable=False),
    Column("title", Text, nullable=False),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("games", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Index("ratings_by_person", "person"),
)

# A group's seasons. The newest is open, and the others have ended.
seasons = Table(
    "seasons",
    metadata,
    Column("chat", BigInteger, primary_key=True, autoincrement=False),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("started_at", Double, nullable=False),
    Column("ends_on", Date),
    Column("ended_at", Double),
    Column("topic", BigInteger, nullable=False),
)

# Like `ratings`, from one season's games alone.
season_ratings = Table(
    "season_ratings",
    metadata,
    Column("chat", BigInteger, primary_key=True, autoincrement=False),
    Column("season", Integer, primary_key=True, autoincrement=False),
    Column("mode", String, primary_key=True),
    Column("person", BigInteger, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("games", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("final_place", Integer),
    Index("season_ratings_by_person", "person"),
)

# The sides' own ratings: how much easier each has it in a group.
edges = Table(
    "edges",
    metadata,
    Column("chat", BigInteger, primary_key=True, autoincrement=False),
    Column("mode", String, primary_key=True),
    Column("name", String, primary_key=True),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
)

# Who is yet to be erased from which game: from an open one when it ends, from others by a job.
to_forget = Table(
    "to_forget",
    metadata,
    Column("game", String, primary_key=True),
    Column("person", BigInteger, primary_key=True, autoincrement=False),
)

# A link's chat so far, for a replacement. Deleted when the game ends.
link_lines = Table(
    "link_lines",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("game", String, nullable=False),
    Column("link", String, nullable=False),
    Column("speaker", Text, nullable=False),
    Column("text", Text, nullable=False),
    Index("link_lines_by_game", "game", "id"),
)

# A typed line whose writer has yet to choose its audience.
drafts = Table(
    "drafts",
    metadata,
    Column("person", BigInteger, primary_key=True, autoincrement=False),
    Column("message", BigInteger, primary_key=True, autoincrement=False),
    Column("text", Text, nullable=False),
    # The game whose dead player it answers.
    Column("answers", String),
    # A referee's formatting, and his photo's file id.
    Column("html", Text),
    Column("photo", Text),
    Column("written_at", Double, nullable=False),
)

# Who asked to hear of a group's next lobby.
waiting_list = Table(
    "waiting_list",
    metadata,
    Column("chat", BigInteger, primary_key=True, autoincrement=False),
    Column("person", BigInteger, primary_key=True, autoincrement=False),
    Column("language", String, nullable=False),
    # He is called to every lobby, and not only to the next.
    Column("standing", Boolean, nullable=False, server_default=false()),
    # How often he was called in the day that began with the first of those calls.
    Column("calls", Integer, nullable=False, server_default="0"),
    Column("first_call_at", Double, nullable=False, server_default="0"),
    Index("waiting_list_by_person", "person"),
)

# Games that a group has planned. The time of each one's next step is in `jobs`.
plans = Table(
    "plans",
    metadata,
    Column("id", String, primary_key=True),
    Column("chat", BigInteger, nullable=False),
    Column("host", BigInteger),
    Column("state", Text, nullable=False),
    Index("plans_by_chat", "chat"),
    Index("plans_by_host", "host"),
)

# Who means to come to a plan's next game.
sign_ups = Table(
    "sign_ups",
    metadata,
    Column("plan", String, primary_key=True),
    Column("person", BigInteger, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("since", Double, nullable=False),
    Index("sign_ups_by_person", "person"),
)

# Timers that belong to no game. `chat` is 0 for those that belong to no group either.
jobs = Table(
    "jobs",
    metadata,
    Column("chat", BigInteger, primary_key=True, autoincrement=False),
    Column("kind", String, primary_key=True),
    Column("subject", String, primary_key=True),
    Column("due_at", Double, nullable=False),
    Column("data", Text, nullable=False),
    Column("failures", Integer, nullable=False),
    Index("jobs_by_due", "due_at"),
)

# The people (positive ids) and groups that the operator has banned or admitted.
access = Table(
    "access",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("banned", Boolean, nullable=False),
)

# Single facts about the whole installation, such as that it is draining.
flags = Table(
    "flags",
    metadata,
    Column("name", String, primary_key=True),
    Column("value", Text, nullable=False),
)

# Who played in the games of a day that is not yet in `usage`. A day counts from the epoch, in UTC.
usage_log = Table(
    "usage_log",
    metadata,
    Column("game", String, primary_key=True),
    Column("person", BigInteger, primary_key=True, autoincrement=False),
    Column("chat", BigInteger, nullable=False),
    Column("day", Integer, nullable=False),
    Column("mode", String, nullable=False),
    Column("language", String, nullable=False),
)

# Counts that outlast the games. An empty mode or language stands for all of them.
usage = Table(
    "usage",
    metadata,
    Column("day", Integer, primary_key=True, autoincrement=False),
    Column("mode", String, primary_key=True),
    Column("language", String, primary_key=True),
    Column("games", Integer, nullable=False),
    Column("groups", Integer, nullable=False),
    Column("players", Integer, nullable=False),
)

# Updates already handled, so that one delivered twice counts once.
updates = Table(
    "updates",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("handled_at", Double, nullable=False),
    Index("updates_by_age", "handled_at"),
)

# Updates that wait for a slow member check, as Telegram's JSON.
deferred_updates = Table(
    "deferred_updates",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("payload", Text, nullable=False),
    Column("deferred_at", Double, nullable=False),
)

# What is yet to be sent. Workers only add rows; the sender merges those of a panel as it reads.
outbox = Table(
    "outbox",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("chat", BigInteger, nullable=False),
    Column("topic", BigInteger, nullable=False),
    Column("game", String),
    Column("kind", String, nullable=False),
    Column("payload", Text, nullable=False),
    Column("holds_clock", Boolean, nullable=False),
    Column("queued_at", Double, nullable=False),
    # The sender has yet to hear of this row.
    Column("fresh", Boolean, nullable=False),
    # The bot may not write to this address, and tries again then.
    Column("parked_until", Double),
    Index("outbox_by_chat", "chat", "id"),
    Index("outbox_by_game", "game", "holds_clock"),
    Index("outbox_fresh", "fresh"),
    # An id is never used again: its row may be dropped while its call is in flight.
    sqlite_autoincrement=True,
)

# The messages that are edited in place, as they now stand in their chats.
panels = Table(
    "panels",
    metadata,
    Column("chat", BigInteger, primary_key=True, autoincrement=False),
    Column("key", String, primary_key=True),
    Column("topic", BigInteger, nullable=False),
    Column("game", String),
    Column("message", BigInteger, nullable=False),
    Column("payload", Text, nullable=False),
    Index("panels_by_game", "game"),
)

# One row: when any worker was last in contact with Telegram.
heartbeat = Table(
    "heartbeat",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("beat_at", Double, nullable=False),
)
