"""Packages put on the path as pip would leave them, without pip."""

import importlib
import re
import sys
import tomllib
from pathlib import Path

from cli.terminal import help
from cli.web.gm import palette
from ledger.model import registry
from ledger.store.index import blocks, folder
from ledger.story import replay

HERE = Path(__file__).parent
SOURCE = (HERE / "lantern" / "lantern.py").read_text("utf-8")
ROSTER = (HERE / "roster.py").read_text("utf-8")
PROJECT = tomllib.loads((HERE / "lantern" / "pyproject.toml").read_text("utf-8"))["project"]
LANTERN = PROJECT["name"]  # written for an earlier release, and left as it was
HEIST, HEIST_TESTS, HEIST_FURTHER, HEIST_IMPORTER = re.findall(
    r"^```python\n(.*?)^```", (HERE.parents[1] / "docs" / "writing-a-game.md").read_text("utf-8"), re.M | re.S
)


def renamed(game, source=SOURCE):
    """Lantern as a game of another name."""
    return source.replace("lantern", game)


def edited(old, new, source=SOURCE):
    assert source.count(old) == 1, old
    return source.replace(old, new)


class Site:
    def __init__(self, root):
        self._root, self._folders, self._modules, self._count = root, {}, set(), 0

    def install(self, package, game, files, target=None):
        """`files` is one module's source, or sources by path. It replaces any earlier version."""
        self.uninstall(package)
        module = package.replace("-", "_")
        target = target or f"{module}:GAME"
        files = {f"{target.partition(':')[0]}.py": files} if isinstance(files, str) else files
        info = {
            f"{module}-1.0.dist-info/METADATA": f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n",
            f"{module}-1.0.dist-info/entry_points.txt": f"[{registry.GROUP}]\n{game} = {target}\n",
        }
        # A new folder each time, since Python's caches take a file of the same second and size for the same.
        self._count += 1
        place = self._folders[package] = self._root / str(self._count)
        for name, text in (files | info).items():
            (place / name).parent.mkdir(parents=True, exist_ok=True)
            (place / name).write_text(text, "utf-8")
        self._modules.add(target.partition(":")[0])
        sys.path.append(str(place))
        self.restart()

    def install_lantern(self, source=SOURCE):
        ((game, target),) = PROJECT["entry-points"][registry.GROUP].items()
        self.install(LANTERN, game, source, target)

    def install_heist(self, source=HEIST):
        self.install("campaign-ledger-heist", "heist", source, "heist:GAME")

    def uninstall(self, package):
        if package in self._folders:
            sys.path.remove(str(self._folders.pop(package)))
            self.restart()

    def clear(self):
        for package in list(self._folders):
            self.uninstall(package)

    @property
    def folders(self):
        return list(self._folders.values())

    def restart(self):
        """Forget what a new process would not know."""
        for name in [name for name in sys.modules if name.partition(".")[0] in self._modules]:
            del sys.modules[name]
        importlib.invalidate_caches()
        for module in (registry, help, palette, blocks, folder, replay):
            for each in vars(module).values():
                if hasattr(each, "cache_clear"):
                    each.cache_clear()
