"""Unpacks the libraries of a manifest into one folder, from a Debian mirror where there is one, else from upstream."""

import argparse
import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
import urllib.request
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

DEBIAN_RELEASE = "trixie"
DEBIAN_KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
FETCH_ERRORS = (OSError, ValueError, tarfile.TarError, subprocess.CalledProcessError)

Files = dict[str, bytes]


@dataclass
class Library:
    name: str
    url: str
    debian: str
    files: list[str]
    licence: str
    sha256: str

    def wants(self, path: PurePosixPath) -> bool:
        return any(("/" / path).match(f"/{pattern}") for pattern in [*self.files, self.licence])


class Upstream:
    name = "upstream"

    def download(self, library: Library, folder: Path) -> Path:
        with urllib.request.urlopen(library.url, timeout=60) as response:
            (folder / "archive").write_bytes(response.read())
        return folder / "archive"


class Debian:
    """Fetches source packages through a private sources list, which needs no root."""

    name = "Debian"

    def __init__(self, state: Path) -> None:
        labels = ["Origin: Debian", "Label: Debian"]
        mirrors = run(["apt-get", "indextargets", "--format", "$(REPO_URI)", *labels]).split()
        if not mirrors:
            raise ValueError("apt knows no Debian mirror")
        (state / "lists/partial").mkdir(parents=True)
        (state / "sources.list").write_text(
            f"deb-src [signed-by={DEBIAN_KEYRING}] {mirrors[0]} {DEBIAN_RELEASE} main\n"
        )
        self.apt = [
            "apt-get",
            f"-oDir::Etc::SourceList={state}/sources.list",
            "-oDir::Etc::SourceParts=-",
            f"-oDir::State::Lists={state}/lists",
            f"-oDir::Cache={state}",
        ]
        run([*self.apt, "update"])

    def download(self, library: Library, folder: Path) -> Path:
        run([*self.apt, "source", "--download-only", "--only-source", "-t", DEBIAN_RELEASE, library.debian], folder)
        return next(path for path in folder.glob("*.orig.tar.*") if path.suffix != ".asc")


def run(command: list[str], folder: Path | None = None) -> str:
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


def find_origins(state: Path) -> list[Debian | Upstream]:
    try:
        return [Debian(state), Upstream()]
    except FETCH_ERRORS:
        return [Upstream()]


def read_archive(library: Library, path: Path) -> Files:
    files = {}
    with tarfile.open(path) as archive:
        for member in archive:
            inner = PurePosixPath(*PurePosixPath(member.name).parts[1:])
            if member.isfile() and library.wants(inner) and (content := archive.extractfile(member)):
                files[str(inner)] = content.read()
    return files


def verify(library: Library, files: Files) -> Files:
    listing = "".join(f"{hashlib.sha256(files[path]).hexdigest()}  {path}\n" for path in sorted(files))
    digest = hashlib.sha256(listing.encode()).hexdigest()
    if digest != library.sha256:
        raise ValueError(f"its files have the digest {digest}, not the manifest's")
    return files


def fetch(library: Library, origins: list[Debian | Upstream]) -> Files:
    failures = []
    for origin in origins:
        try:
            with tempfile.TemporaryDirectory() as folder:
                return verify(library, read_archive(library, origin.download(library, Path(folder))))
        except FETCH_ERRORS as error:
            failures.append(f"\n  from {origin.name}: {error}")
    sys.exit(f"Cannot fetch {library.name}:{''.join(failures)}")


def unpack_all(libraries: list[Library], origins: list[Debian | Upstream], folder: Path) -> None:
    licences = []
    for library in libraries:
        files = fetch(library, origins)
        for path, content in files.items():
            target = folder / library.name / path
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)
        licences.append(f"==== {library.name} ====\n\n".encode() + files[library.licence])
    (folder / "THIRD-PARTY-LICENSES.txt").write_bytes(b"\n".join(licences))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manifest", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--upstream", action="store_true", help="do not try Debian")
    args = parser.parse_args()

    libraries = [Library(name, **fields) for name, fields in tomllib.loads(args.manifest.read_text()).items()]
    shutil.rmtree(args.folder, ignore_errors=True)
    with tempfile.TemporaryDirectory() as state:
        unpack_all(libraries, [Upstream()] if args.upstream else find_origins(Path(state)), args.folder)


if __name__ == "__main__":
    main()
