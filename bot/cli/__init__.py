"""The `mafia-bot` command. Each subcommand imports the heavy parts only when it runs."""

import typer

from bot.cli import (
    check,
    controls,
    demo,
    doctor,
    export,
    game_list,
    operating,
    playground,
    replay,
    simulate,
    usage,
    verify,
)

app = typer.Typer(
    help="A Telegram moderator for Mafia.",
    no_args_is_help=True,
    add_completion=False,
    # Rich tracebacks print local variables, the token among them.
    pretty_exceptions_enable=False,
)


app.command()(operating.run)
app.command()(doctor.doctor)
app.command()(playground.playground)
app.command()(demo.demo)
app.command()(replay.replay)
app.command()(simulate.simulate)
app.command()(verify.verify)
app.command()(check.check)
app.command()(game_list.games)
app.command()(export.export)
app.command()(operating.backup)
app.command()(operating.copy_database)
app.command()(operating.switch_bot)
app.command()(usage.usage)
app.command()(controls.stop)
app.command()(controls.people)
app.command()(controls.drain)
app.command()(controls.notice)
app.command()(controls.allow_list)
for command in (controls.ban, controls.admit, controls.unlist, controls.leave):
    app.command(context_settings=controls.TAKES_ID)(command)


def main() -> None:
    app()
