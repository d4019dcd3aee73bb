"""The order in which every mode's night and ballot are worked out, stage by stage."""

from collections.abc import Iterable, Sequence

from engine.day import Day, DayStage
from engine.events import REFEREE, Event
from engine.mode import Mode
from engine.night import HEALED, KILLED, Night, NightStage
from engine.scene import Act, Resolution, Scene
from engine.state import Move, Seat


def resolve_night(scene: Scene, mode: Mode) -> None:
    night, game = Night(scene), scene.game
    # In rulebook order, so that the order of the report says nothing about seats.
    ruled = [(seat, mode.roles[role.id]) for seat, role in night.cast.items()]
    ruled = [held for held in ruled if held[1].at_night]
    if len(ruled) > 1:
        ruled.sort(key=lambda held: mode.role_order[held[1].id])

    def run(stage: NightStage) -> None:
        for seat, role in ruled:
            if stage in role.at_night:
                role.at_night[stage](night, seat)
        for rule in mode.night_rules.get(stage, ()):
            rule(night)
        if effects := mode.night_effects[stage]:
            for act in night.acts:
                if act.power.name in effects and not act.cancelled:
                    effects[act.power.name](night, act)

    moves = [move for move in game.moves if mode.powers[move.power].kind == "night"]
    if mode.blocks_come_before_orders:
        _take_up(night, mode, moves)
        run(NightStage.BLOCKS)
        _overrule_after_blocks(night, mode)
    else:
        _take_up_counting(night, mode, moves)
        run(NightStage.BLOCKS)
    night.spend()
    run(NightStage.ATTACKS)
    run(NightStage.CROSSFIRE)
    run(NightStage.TARGETS)
    run(NightStage.PROTECTION)
    for attack in night.in_flight():
        if attack.victim in night.healed:
            night.settle(attack, HEALED, mode.cites["healing"])
    run(NightStage.FATES)
    _seal_fates(night)
    run(NightStage.INFORMATION)
    game.last_night = [
        Move(act.actor, act.power.name, act.power.slot, act.words, act.targets)
        for act in night.acts
        if not act.cancelled
    ]


def resolve_ballot(scene: Scene, mode: Mode) -> None:
    day, game = Day(scene), scene.game
    _take_up(day, mode, (move for move in game.moves if mode.powers[move.power].kind == "pick"))
    _run_day_stage(day, mode, DayStage.WEIGHTS)
    # Nobody answers for a vote that a ballot closed before its time did not wait for.
    if not game.closed and game.options.absence != "off":
        for seat in day.missed_votes():
            if game.options.absence == "strict":
                mode.punish_missed_vote(day, seat)
            else:
                day.warn_or_dismiss(seat)
    _run_day_stage(day, mode, DayStage.PENALTIES)
    _run_day_stage(day, mode, DayStage.PROTECTION)
    _judge(day, day.count())
    _run_day_stage(day, mode, DayStage.INFORMATION)
    day.spend()


def _take_up(resolution: Resolution, mode: Mode, moves: Iterable[Move]) -> None:
    """Make acts in an order that owes nothing to who sent first, nor to who sits where."""
    game = resolution.game
    for move in sorted(moves, key=lambda move: (mode.power_order[move.power], move.seat)):
        power = mode.powers[move.power]
        actor = mode.performer(game, move) if power.order else move.seat
        act = Act(power, actor, move.words, move.targets, move.seat)
        resolution.acts.append(act)
        # There is one for every move, so it is made without `note_act`, which is slower.
        kind = "act" if actor == move.seat else "act_on_order"
        seats: dict[str, tuple[Seat, ...]] = {"player": (actor,), "sender": (move.seat,)}
        terms: dict[str, tuple[str, ...]] = {"role": (game.players[actor].role,)}
        resolution.events.append(
            Event(kind, game.phase, power.rule, REFEREE, seats, terms, {}, move.words)
        )


def _take_up_counting(night: Night, mode: Mode, moves: Sequence[Move]) -> None:
    counting = mode.counting_orders(night.game, night.game.moves)
    # Members who agree give one order between them.
    orders = {move.slot: move for move in reversed(counting)}
    _take_up(night, mode, [*orders.values(), *(m for m in moves if not mode.powers[m.power].order)])
    _note_overruled(night, mode, moves, counting)


def _overrule_after_blocks(night: Night, mode: Mode) -> None:
    """Of the orders that no block has cancelled, keep the decisive one."""
    cancelled = {(act.sender, act.power.slot) for act in night.acts if act.cancelled}
    moves = [move for move in night.game.moves if (move.seat, move.slot) not in cancelled]
    counting = mode.counting_orders(night.game, moves)
    decisive = {move.slot: move.seat for move in reversed(counting)}
    night.acts = [
        act
        for act in night.acts
        if act.cancelled or not act.power.order or decisive.get(act.power.slot) == act.sender
    ]
    _note_overruled(night, mode, moves, counting)


def _note_overruled(night: Night, mode: Mode, moves: Sequence[Move], counting: list[Move]) -> None:
    overruled = [move for move in moves if mode.powers[move.power].order and move not in counting]
    for move in sorted(overruled, key=lambda move: (move.seat, move.slot)):
        role, rule = night.cast[move.seat].id, mode.cites["orders"]
        night.tell(REFEREE, "order_overruled", rule, move.words, player=move.seat, role=role)


def _run_day_stage(day: Day, mode: Mode, stage: DayStage) -> None:
    for rule in mode.day_rules.get(stage, ()):
        rule(day)
    for act in day.acts:
        if effect := mode.powers[act.power.name].by_day.get(stage):
            effect(day, act)


def _seal_fates(night: Night) -> None:
    for attack in night.in_flight():
        night.settle(attack, KILLED, attack.rule)
        night.dying.add(attack.victim)
    for seat, role in night.changes.items():
        night.become(seat, role)
    rule = night.mode.cites["departure"]
    for seat in sorted(night.dying):
        if seat in night.obituaries:
            night.remove(seat, "killed", *night.obituaries[seat], shown=True)
        else:
            night.remove(seat, "killed", "killed", rule)
    if not night.dying:
        night.announce("nobody_died", rule)


def _judge(day: Day, scores: dict[Seat, int]) -> None:
    cites = day.mode.cites
    while (leader := day.sole_leader(scores)) in day.shields:
        day.saved.append(leader)
        day.shields[leader]()
        del scores[leader]
    day.executed = leader
    if leader is None:
        day.announce("nobody_executed", cites["verdict"])
    elif leader in day.removed:
        del day.removed[leader]
        day.remove(leader, "absent", "executed_absent", cites["removal"])
    else:
        day.remove(leader, "executed", "executed", cites["verdict"])
    day.remove_the_dismissed()
