"""Starts the file argv[2] of the project in the folder argv[1] as an editor or `python -m` would.

Further arguments are its own. Every folder above the file is on the import path, and its own folder serves as its package.
"""

import os
import sys


def start(top: str, path: str, *arguments: str) -> None:
    folders = [os.path.dirname(path)]
    while len(folders[-1]) > len(top.rstrip("/")):
        folders.append(os.path.dirname(folders[-1]))
    sys.path[:1] = folders
    sys.argv = [path, *arguments]
    with open(path, "rb") as file:
        source = file.read()

    main = type(sys)("__main__")
    main.__file__ = path
    if b"from ." in source:
        project = type(sys)("__project__")
        project.__path__ = [folders[-1]]
        sys.modules[project.__name__] = project
        names = [os.path.basename(folder) for folder in reversed(folders[:-1])]
        is_importable = names and not any("." in name for name in names)
        if not is_importable:
            project.__path__ = [folders[0]]
        main.__package__ = ".".join([project.__name__, *(names if is_importable else [])])
    sys.modules["__starter__"], sys.modules["__main__"] = sys.modules["__main__"], main
    exec(compile(source, path, "exec"), vars(main))  # noqa: S102 (running the file is the job)


start(*sys.argv[1:])
