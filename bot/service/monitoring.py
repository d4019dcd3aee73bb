"""`/healthz`, and `/metrics` for Prometheus."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from aiohttp import web
from prometheus_client import CollectorRegistry, Histogram, Metric, ProcessCollector, exposition
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector
from sqlalchemy import select

from bot.app import App
from bot.delivery.failures import Cause
from bot.service.timer_job import TimerJob
from bot.service.webhook import Webhook
from bot.storage import flags, health, outbox_rows, usage
from bot.storage.errors import StorageUnavailable
from bot.storage.flags import Flag
from bot.storage.leadership import Leadership

_TAP_BUCKETS = (0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15)
_USAGE_LABELS = ("day", "mode", "language")


@dataclass
class _Snapshot(Collector):
    metrics: list[Metric]

    def collect(self) -> Iterable[Metric]:
        return self.metrics


class Monitoring:
    def __init__(
        self, app: App, timers: TimerJob, leadership: Leadership, webhook: Webhook | None
    ) -> None:
        self._app = app
        self._timers = timers
        self._webhook = webhook
        self._leadership = leadership
        self._registry = CollectorRegistry()
        ProcessCollector(registry=self._registry)
        app.inbox.answers.on_answered = Histogram(
            "mafia_tap_seconds",
            "From a tap's arrival to its answer.",
            buckets=_TAP_BUCKETS,
            registry=self._registry,
        ).observe

    def application(self) -> web.Application:
        application = web.Application()
        application.router.add_get("/healthz", self._health)
        application.router.add_get("/metrics", self._metrics)
        return application

    async def _health(self, _: web.Request) -> web.Response:
        try:
            async with self._app.database.reading() as connection:
                await connection.execute(select(1))
        except StorageUnavailable:
            return web.Response(status=503, text="The database is unavailable.\n")
        if self._webhook and self._webhook.problem:
            return web.Response(status=503, text=f"{self._webhook.problem}\n")
        if self._app.outages.is_lost:
            return web.Response(status=503, text="Updates cannot be received or stored.\n")
        return web.Response(text="ok\n")

    async def _metrics(self, _: web.Request) -> web.Response:
        metrics = [*self._registry.collect(), *self._of_this_worker()]
        with suppress(StorageUnavailable):
            metrics += await self._of_the_database()
        return web.Response(
            body=exposition.generate_latest(_Snapshot(metrics)),
            headers={"Content-Type": exposition.CONTENT_TYPE_LATEST},
        )

    def _of_this_worker(self) -> Iterator[Metric]:
        sender = self._app.sender
        for name, meaning, count in (
            ("mafia_messages", "Sends and edits that went through.", sender.deliveries),
            ("mafia_floods", "Calls answered with 429.", sender.failures[Cause.FLOOD]),
            ("mafia_failed_calls", "Failed calls of the sender.", sender.failures.total()),
            (
                "mafia_late_deadlines",
                "Times that timers ran over 1 s late.",
                self._timers.late_rounds,
            ),
        ):
            yield CounterMetricFamily(name, meaning, count)
        yield GaugeMetricFamily("mafia_sender", "1 if this worker sends.", self._leadership.is_held)
        in_contact = not self._app.outages.is_lost
        yield GaugeMetricFamily("mafia_in_contact", "1 if updates can be taken.", in_contact)

    async def _of_the_database(self) -> list[Metric]:
        now = self._app.clock.now()
        games = GaugeMetricFamily("mafia_games", "Open games.", labels=["pace", "status"])
        async with self._app.database.reading() as connection:
            for pace, status, count in await health.open_games(connection):
                games.add_metric([pace, status], count)
            late = await health.late_games(connection, now)
            depth, oldest = await outbox_rows.backlog(connection)
            counts = await usage.since(connection, usage.day_of(now) - 1)
            is_draining = await flags.is_set(connection, Flag.DRAINING)
        age = 0 if oldest is None else now - oldest
        return [
            games,
            GaugeMetricFamily("mafia_late_games", "Games with a timer over 5 s overdue.", late),
            GaugeMetricFamily("mafia_outbox_depth", "Messages that wait to be sent.", depth),
            GaugeMetricFamily("mafia_outbox_age_seconds", "How long the oldest has waited.", age),
            GaugeMetricFamily("mafia_draining", "1 while no live game may open.", is_draining),
            *_usage_metrics(counts, usage.day_of(now)),
        ]


def _usage_metrics(counts: list[usage.Usage], today: int) -> Iterator[Metric]:
    for name in ("games", "groups", "players"):
        meaning = f"Distinct {name} in the games that ended on a day (UTC)."
        family = GaugeMetricFamily(f"mafia_usage_{name}", meaning, labels=_USAGE_LABELS)
        for label, day in (("today", today), ("yesterday", today - 1)):
            of_the_day = [each for each in counts if each.day == day]
            for each in of_the_day or [usage.Usage(day, usage.ALL, usage.ALL, 0, 0, 0)]:
                labels = [label, each.mode or "all", each.language or "all"]
                family.add_metric(labels, getattr(each, name))
        yield family
