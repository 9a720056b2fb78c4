"""Counts the GPU images in a wheel or .deb by their magics alone, and prints them as JSON."""

import json
import re
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Iterator

AMDGPU = re.compile(rb"\x7fELF\x02\x01\x01\x40.{10}\xe0\x00", re.DOTALL)
ZEBIN = re.compile(rb"\x7fELF\x02\x01\x01.{11}\xcd\x00", re.DOTALL)
SPIRV = re.compile(rb"\x03\x02\x23\x07\x00.\x01\x00.{12}\x11\x00\x02\x00", re.DOTALL)


def files(package: str) -> Iterator[bytes]:
    if package.endswith(".deb"):
        command = ["dpkg-deb", "--fsys-tarfile", package]
        with (
            subprocess.Popen(command, stdout=subprocess.PIPE) as dpkg,
            tarfile.open(fileobj=dpkg.stdout, mode="r|", bufsize=1 << 20) as tar,
        ):
            for member in tar:
                if member.isfile() and (file := tar.extractfile(member)):
                    yield file.read()
    else:
        with zipfile.ZipFile(package) as wheel:
            yield from map(wheel.read, wheel.infolist())


def fat_archives(data: bytes) -> Iterator[tuple[int, int, list[bytes]]]:
    """The range of each archive, and its members for devices."""
    for magic in re.finditer(rb"!<arch>\n", data):
        at, members = magic.end(), []
        while data[at + 58 : at + 60] == b"`\n":
            size = int(data[at + 48 : at + 58])
            if data.startswith(b"64.", at):
                members.append(data[at + 60 : at + 60 + size])
            at += 60 + size + size % 2
        if members:
            yield magic.start(), at, members


def main() -> None:
    counts = {"amdgpu": 0, "zebin": 0, "spirv": 0}
    for data in files(sys.argv[1]):
        counts["amdgpu"] += len(AMDGPU.findall(data))
        counts["zebin"] += len(ZEBIN.findall(data))
        counts["spirv"] += len(SPIRV.findall(data))
        # A fat archive's SPIR-V is no image of its own, and neither is a second copy of a member.
        for start, end, members in fat_archives(data):
            counts["zebin"] -= len(members) - len(set(members))
            counts["spirv"] -= len(SPIRV.findall(data, start, end))
    print(json.dumps(counts))


main()
