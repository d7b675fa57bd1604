"""bundle.py PACKAGE: makes an installation fit for a wheel. Called by CMake."""

import os
import shutil
import subprocess
import sys
from pathlib import Path


def patchelf(*arguments: str | Path, given: str = "") -> str:
    return subprocess.check_output(["patchelf", *arguments], input=given, text=True)


def use_portable_kernels(libraries: Path, built: Path, kinds: list[str]) -> list[str]:
    """Gives the names of the libraries that are no longer there."""
    native = [file.name for file in libraries.glob("libggml-cpu.so*")]
    for name in native:
        (libraries / name).unlink()
    for loader in libraries.glob("libggml.so*"):
        shutil.copy(built / loader.name, loader)
    for kind in kinds:
        shutil.copy(built / f"libggml-cpu-{kind}.so", libraries)
    return native


def own_runtime_symbols(libraries: Path) -> str:
    """New names for the C++ runtime's symbols, of which a process would share some with another."""
    listing = ["nm", "--dynamic", "--defined-only", "--without-symbol-versions", "libstdc++.so.6"]
    lines = subprocess.check_output(listing, cwd=libraries, text=True).splitlines()
    symbols = {name for _, kind, name in map(str.split, lines) if kind != "A"}
    return "".join(f"{name} {name}.rowsight\n" for name in sorted(symbols))


def give_own_names(package: Path, libraries: Path, gone: list[str]) -> None:
    """A process loads one library of a name, and pandas may have brought an older libstdc++."""
    names = {
        file.name: file.name.replace(".so", "-rowsight.so")
        for file in libraries.iterdir()
        if not file.name.startswith("libggml-cpu-")
    }
    symbols = own_runtime_symbols(libraries)
    programs = [*package.glob("*.so"), *package.glob("bin/*"), *libraries.parent.glob("bin/*")]
    for file in [*programs, *libraries.iterdir()]:
        subprocess.check_call(["strip", "--strip-unneeded", file])
        if "libstdc++.so.6" in [file.name, *patchelf("--print-needed", file).split()]:
            patchelf("--rename-dynamic-symbols", "/dev/stdin", file, given=symbols)
        changes = [
            "--set-rpath",
            f"$ORIGIN/{os.path.relpath(libraries, file.parent)}",
            "--force-rpath",
        ]
        for needed in patchelf("--print-needed", file).split():
            if needed in gone:
                patchelf("--remove-needed", needed, file)
            elif needed in names:
                changes += ["--replace-needed", needed, names[needed]]
        if file.name in names:
            changes += ["--set-soname", names[file.name]]
        patchelf(*changes, file)
        file.rename(file.with_name(names.get(file.name, file.name)))


def main(package: Path) -> None:
    libraries = package / "lib/rowsight/lib"
    kinds = os.environ["ROWSIGHT_KERNELS"].split()
    built = Path(os.environ["ROWSIGHT_KERNELS_BUILD"]) / "bin"
    give_own_names(
        package, libraries, use_portable_kernels(libraries, built, kinds) if kinds else []
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
