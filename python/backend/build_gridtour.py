"""Builds the Python package, as a PEP 517 backend that needs nothing but Go and sh.

GOOS and GOARCH choose the system. The setting `version` overrides the one that git's tags give.
"""

import base64
import hashlib
import io
import os
import re
import shutil
import subprocess
import tarfile
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).absolute().parents[2]
COMMAND = "./cmd/gridtour"
VERSION_VARIABLE = "github.com/gridtour/gridtour/internal/app/cli.version"

# The program links no C library, so one file suits glibc and musl. macOS 12 is the oldest that Go supports.
PLATFORMS = {
    "linux/amd64": "manylinux2014_x86_64.manylinux_2_17_x86_64.musllinux_1_1_x86_64",
    "linux/arm64": "manylinux2014_aarch64.manylinux_2_17_aarch64.musllinux_1_1_aarch64",
    "darwin/amd64": "macosx_12_0_x86_64",
    "darwin/arm64": "macosx_12_0_arm64",
    "windows/amd64": "win_amd64",
    "windows/arm64": "win_arm64",
}

METADATA = """\
Metadata-Version: 2.4
Name: gridtour
Version: {version}
Summary: Find and prove shortest routes through many stops on a grid
Project-URL: Source, https://github.com/gridtour/gridtour
Classifier: Typing :: Typed
Requires-Python: >=3.10
License-File: LICENSE
Description-Content-Type: text/markdown
"""


def build_wheel(
    wheel_directory: str, config_settings: dict[str, str] | None = None, metadata_directory: str | None = None
) -> str:
    for tool in ("go", "sh"):
        if not shutil.which(tool):
            raise SystemExit(f"building gridtour needs {tool} on the PATH; a ready-made wheel does not")
    version, target = _version(config_settings), "/".join(_run("go", "env", "GOOS", "GOARCH").split())
    if target not in PLATFORMS:
        raise SystemExit(f"there is no wheel for {target}; the systems are {', '.join(PLATFORMS)}")
    info = f"gridtour-{version}.dist-info"
    program = "gridtour/gridtour.exe" if target.startswith("windows") else "gridtour/gridtour"
    tags = "".join(f"Tag: py3-none-{platform}\n" for platform in PLATFORMS[target].split("."))
    package = ROOT / "python/src/gridtour"
    files = {f"gridtour/{path.name}": path.read_bytes() for path in sorted(package.glob("*.py"))}
    files |= {
        "gridtour/py.typed": b"",
        program: _compile(version),
        f"{info}/licenses/LICENSE": (ROOT / "LICENSE").read_bytes(),
        f"{info}/licenses/THIRD-PARTY-LICENSES": _run("sh", "scripts/licenses", COMMAND).encode(),
        f"{info}/METADATA": _metadata(version, "License-File: THIRD-PARTY-LICENSES\n"),
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nGenerator: {__name__}\nRoot-Is-Purelib: false\n{tags}".encode(),
    }
    record = "".join(f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()

    wheel_name = f"gridtour-{version}-py3-none-{PLATFORMS[target]}.whl"
    with zipfile.ZipFile(Path(wheel_directory, wheel_name), "w") as wheel:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # with a fixed date, so that builds repeat
            entry.create_system = 3  # Unix, whose permissions follow
            entry.external_attr = (0o100755 if name == program else 0o100644) << 16
            wheel.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return wheel_name


def build_sdist(sdist_directory: str, config_settings: dict[str, str] | None = None) -> str:
    """Pack the files that git tracks."""
    version = _version(config_settings)
    stem, metadata = f"gridtour-{version}", _metadata(version)
    with tarfile.open(Path(sdist_directory, f"{stem}.tar.gz"), "w:gz") as archive:
        for name in _run("git", "ls-files", "-z").split("\0")[:-1]:
            archive.add(ROOT / name, f"{stem}/{name}")
        entry = tarfile.TarInfo(f"{stem}/PKG-INFO")
        entry.size = len(metadata)
        archive.addfile(entry, io.BytesIO(metadata))
    return f"{stem}.tar.gz"


def _run(*command: str) -> str:
    plain = {"CGO_ENABLED": "0", "GOAMD64": "v1", "GOARM64": "v8.0"}  # for every processor that the tag promises
    plain["GOFLAGS"] = "-trimpath " + os.environ.get("GOFLAGS", "")
    return subprocess.check_output(command, cwd=ROOT, env=os.environ | plain, encoding="utf-8")


def _compile(version: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "gridtour")
        flags = ["-buildvcs=false", f"-ldflags=-s -w -X {VERSION_VARIABLE}=v{version}"]
        _run("go", "build", *flags, "-o", str(program), COMMAND)
        return program.read_bytes()


def _version(settings: dict[str, str] | None) -> str:
    """Return 1.2.3 at the tag v1.2.3, 1.2.3+4.gabcdef0 four commits later, and 0.0.0 with no such tag."""
    if settings and settings.get("version"):
        version = settings["version"].removeprefix("v")
        if not re.fullmatch(r"\d+(\.\d+)*((a|b|rc)\d+)?", version):
            raise SystemExit(f"the version {version} is not like 1.2.3 or 1.2.3rc1")
        return version
    if (ROOT / "PKG-INFO").exists():
        return str(re.findall(r"(?m)^Version: (.+)$", (ROOT / "PKG-INFO").read_text("utf-8"))[0])
    if not (ROOT / ".git").exists():
        return "0.0.0"
    described = _run("git", "describe", "--tags", "--always", "--match=v[0-9]*", "--exclude=*-*").strip()
    return described[1:].replace("-", "+", 1).replace("-", ".") if described.startswith("v") else "0.0.0"


def _metadata(version: str, more: str = "") -> bytes:
    return f"{METADATA.format(version=version)}{more}\n".encode() + (ROOT / "docs/python.md").read_bytes()


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
