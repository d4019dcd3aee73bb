"""Q4: who succeeds the Don and the Commissar."""

from engine.quick.roles.commissar import COMMISSAR, SERGEANT
from engine.quick.roles.mafia import DON, MAFIOSO
from engine.scene import Scene

# Each role that has an heir, the heir's role, and the event that tells their link.
_SUCCESSIONS = ((DON, MAFIOSO, "promoted"), (COMMISSAR, SERGEANT, "sergeant_promoted"))


def promote(scene: Scene) -> None:
    game = scene.game
    for role, junior, kind in _SUCCESSIONS:
        heir = game.holder(junior.id)
        if heir is not None and game.holder(role.id) is None and role.id in game.dealt_roles:
            scene.become(heir, role.id)
            link = [seat for seat in game.living if scene.role(seat).link == role.link]
            scene.confide(link, kind, "Q4", heir, role.id)
