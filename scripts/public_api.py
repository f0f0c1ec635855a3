"""List the package's public names, signatures and flags, and compare them with a release's.

At a release, save the list: ``python scripts/public_api.py > tests/project/released_api.json``.
"""

import dataclasses
import importlib
import inspect
import json
import pkgutil
import re
from collections.abc import Callable, Iterator
from typing import Any

import click

import coursetools
from coursetools import cli

# Each name with its parameters, written as in a signature, or with None if it is no function.
Api = dict[str, list[str] | None]
PROTOCOLS = {"__array__", "__call__", "__float__", "__getitem__", "__iter__", "__len__"}


def parameters(function: Callable[..., Any]) -> list[str]:
    """Write out a signature. A default that has no stable text is written as ``...``."""
    written: list[str] = []
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind is parameter.KEYWORD_ONLY and not {"*", "*args"} & set(written):
            written.append("*")
        if parameter.kind is parameter.VAR_POSITIONAL:
            written.append("*args")
        elif parameter.kind is parameter.VAR_KEYWORD:
            written.append("**kwargs")
        elif parameter.default is parameter.empty:
            written.append(name)
        elif isinstance(parameter.default, str | int | float | tuple | None):
            written.append(f"{name}={parameter.default!r}")
        else:
            written.append(f"{name}=...")
    return written


def members(cls: type) -> Api:
    """List the public methods and attributes that our own code gives a class."""
    found: Api = {}
    for base in reversed(cls.__mro__):
        if not base.__module__.startswith(coursetools.__name__):
            continue
        found |= dict.fromkeys(re.findall(r"self\.(\w+)(?:: [^=\n]+)? = ", inspect.getsource(base)))
        if dataclasses.is_dataclass(base):
            found |= dict.fromkeys(field.name for field in dataclasses.fields(base))
        for name in vars(base):
            value: Any = getattr(cls, name, None)
            is_method = inspect.isfunction(value) or inspect.ismethod(value)
            found[name] = parameters(value) if is_method else None
    public = {name: found[name] for name in found if name[0] != "_" or name in PROTOCOLS}
    # A class that needs a private argument is a result, which only the package makes.
    arguments = parameters(cls)
    if not any(name[0] == "_" and "=" not in name for name in arguments):
        public["__init__"] = [name for name in arguments if name[0] != "_"]
    return public


def library() -> Api:
    """List what each public module offers in ``__all__``."""
    modules = {"coursetools": coursetools}
    for module in pkgutil.iter_modules(coursetools.__path__):
        if not module.name.startswith("_"):
            modules[module.name] = importlib.import_module(f"coursetools.{module.name}")
    api: Api = {}
    for prefix, loaded in modules.items():
        for name in loaded.__all__:
            value, path = getattr(loaded, name), f"{prefix}.{name}"
            api[path] = parameters(value) if inspect.isroutine(value) else None
            if inspect.isclass(value) and not issubclass(value, Exception):
                api |= {f"{path}.{member}": found for member, found in members(value).items()}
    return api


def commands() -> Api:
    """List each command as a function of its arguments, and each flag and choice as a name."""
    api: Api = {}
    for name, command in cli.main.commands.items():
        arguments: list[str] = []
        required: list[str] = []
        for parameter in command.params:
            if isinstance(parameter, click.Argument):
                argument = f"argument{len(arguments) + 1}"
                arguments.append(argument if parameter.required else f"{argument}=...")
                continue
            if parameter.required:
                required.append(max(parameter.opts, key=len))
            for flag in parameter.opts + parameter.secondary_opts:
                api[f"coursetools {name} {flag}"] = None
                for choice in getattr(parameter.type, "choices", []):
                    api[f"coursetools {name} {flag} {choice}"] = None
        api[f"coursetools {name}"] = [*arguments, "*", *required]
    return api


def _positional(signature: list[str]) -> list[str]:
    names = []
    for parameter in signature:
        if parameter.startswith("*"):
            break
        names.append(parameter.partition("=")[0])
    return names


def signature_breaks(old: list[str], new: list[str]) -> Iterator[str]:
    """Say why a call that suited the signature `old` might fail, or differ, with `new`."""
    if _positional(new)[: len(_positional(old))] != _positional(old):
        yield f"its positional parameters were {', '.join(_positional(old))}"
    names = [parameter.partition("=")[0] for parameter in new]
    for parameter in old:
        # A required flag that is now optional is no longer in the signature.
        if parameter not in [*new, *names, "*"] and not parameter.startswith("--"):
            yield f"{parameter} is gone or has changed"
    for parameter in new:
        if parameter not in old and "=" not in parameter and not parameter.startswith("*"):
            yield f"{parameter} is now required"


def breaks(released: Api, current: Api) -> list[str]:
    """List the changes that could break a program written for `released`. Additions are free."""
    found = []
    for name, old in released.items():
        new = current.get(name)
        if name not in current:
            found.append(f"{name} is gone")
        elif (old is None) != (new is None):
            found.append(f"{name} has changed between a function and an attribute")
        elif old is not None and new is not None:
            found += [f"{name}: {reason}" for reason in signature_breaks(old, new)]
    return found


if __name__ == "__main__":
    entries = sorted((library() | commands()).items())
    lines = [f"{json.dumps(name)}: {json.dumps(signature)}" for name, signature in entries]
    print("{", ",\n".join(lines), "}", sep="\n")
