"""A measured figure beside its target, and the runner that `make bench` and `make accuracy` share."""

import importlib
import pkgutil
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str = "x"
    at_least: float | None = None
    at_most: float | None = None
    detail: str = ""

    @property
    def met(self):
        too_low = self.at_least is not None and self.value < self.at_least
        too_high = self.at_most is not None and self.value > self.at_most
        return not (too_low or too_high)

    def __str__(self):
        bounds = ((">=", self.at_least), ("<=", self.at_most))
        target = " ".join(f"{sign} {bound:g}" for sign, bound in bounds if bound is not None)
        verdict = "" if not target else "met" if self.met else "MISSED"
        return f"{self.name:<62} {self.value:>9.2f} {self.unit:<3} {target:<8} {verdict:<6} {self.detail}".rstrip()


def report(package, names, *arguments):
    """Print the figures of the named modules, or of all. Returns an exit code: 1 if a target is missed."""
    missed = False
    for name in names or [module.name for module in pkgutil.iter_modules(package.__path__) if module.name[0] != "_"]:
        module = importlib.import_module(f"{package.__name__}.{name}")
        if names or hasattr(module, "run"):
            print(f"\n{name}", flush=True)
            for figure in module.run(*arguments):
                print(f"  {figure}", flush=True)
                missed |= not figure.met
    return int(missed)
