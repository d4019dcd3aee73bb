"""The `mafia-bot` command. Each subcommand imports the heavy parts only when it runs."""

import typer

from bot.cli import demo, export, operating, playground, replay, simulate, verify

app = typer.Typer(
    help="A Telegram moderator for Mafia.",
    no_args_is_help=True,
    add_completion=False,
    # Rich tracebacks print local variables, the token among them.
    pretty_exceptions_enable=False,
)


app.command()(operating.run)
app.command()(playground.playground)
app.command()(demo.demo)
app.command()(replay.replay)
app.command()(simulate.simulate)
app.command()(verify.verify)
app.command()(operating.games)
app.command()(export.export)
app.command()(operating.backup)
app.command()(operating.copy_database)


def main() -> None:
    app()
