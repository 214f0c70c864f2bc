"""How much of the processor time that a virtual machine asked for went to its host's other guests."""

from pathlib import Path

STAT = Path("/proc/stat")
# From this share on, the slowest one in twenty samples can be the host's doing.
DISTURBING = 0.05


class StolenTime:
    """Counts from when it is made. Only Linux tells; elsewhere it has nothing to say."""

    def __init__(self) -> None:
        self._began = _used_and_stolen()

    def remark(self) -> str:
        used, stolen = (now - then for now, then in zip(_used_and_stolen(), self._began, strict=True))
        if not stolen:
            return ""
        share = stolen / (used + stolen)
        warning = ", so its times say little about the game" if share >= DISTURBING else ""
        return f"; the host withheld {share:.1%} of the processor time{warning}"


def _used_and_stolen() -> tuple[int, int]:
    if not STAT.exists():
        return 0, 0
    user, nice, system, _idle, _waiting, irq, soft_irq, stolen = map(int, STAT.read_text().split()[1:9])
    return user + nice + system + irq + soft_irq, stolen
