"""Which function runs each kind of timer that belongs to no game."""

from bot.handlers import greeting, operator_orders, plan_steps, seasons
from bot.transactions import cleanup, planning
from bot.transactions.due_jobs import JobKind

JOB_KINDS = {
    **cleanup.JOBS,
    **greeting.JOBS,
    **seasons.JOBS,
    planning.PLAN_STEP: JobKind(plan_steps.run, plan_steps.follow_zone),
    operator_orders.STOP_GAME: JobKind(operator_orders.stop_game),
    operator_orders.ENFORCE_BAN: JobKind(operator_orders.enforce_ban),
    operator_orders.SEND_NOTICE: JobKind(operator_orders.send_notice),
}
