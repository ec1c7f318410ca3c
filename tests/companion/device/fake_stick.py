"""A USB stick, behind stand-ins for lsblk and udisksctl."""

import json
import os
from pathlib import Path


def disk(path, transport, *volumes):
    """Each volume is a file system, a size and where it is mounted."""
    children = [
        {"path": f"{path}{number}", "tran": None, "fstype": kind, "size": size, "mountpoint": mounted}
        for number, (kind, size, mounted) in enumerate(volumes, start=1)
    ]
    size = sum(child["size"] for child in children)
    return {
        "path": path,
        "tran": transport,
        "fstype": None,
        "size": size,
        "mountpoint": None,
        "children": children,
    }


BOOT_DISK = disk("/dev/fake-a", "usb", ("vfat", 500, "/boot/firmware"), ("ext4", 900_000, "/"))


class FakeStick:
    def __init__(self, folder: Path, monkeypatch):
        self.root, self.programs = folder / "MY STICK", folder / "stick-programs"
        self.root.mkdir()
        self.programs.mkdir()
        monkeypatch.setenv("PATH", f"{self.programs}:{os.environ['PATH']}")
        self.program(
            "lsblk",
            "for stage in stage-*; do [ -e $stage ] && cat $stage && exec rm $stage; done; cat listing",
        )
        self.program("udisksctl", 'echo "$1 $4" >> asked; cp "after-$1" listing')
        (self.programs / "asked").touch()
        self.connect()

    def program(self, name, script):
        (self.programs / name).write_text(f"#!/bin/sh\ncd '{self.programs}'\n{script}\n")
        (self.programs / name).chmod(0o755)

    def connect(self, *disks, listing="listing"):
        (self.programs / listing).write_text(json.dumps({"blockdevices": [BOOT_DISK, *disks]}))

    def plug_in(self, mounted=False, slowly=False):
        """`slowly` has lsblk see first the bare disk, then its partitions, then each file system in turn."""
        stages = [], [(None, 200, None), (None, 8000, None)], [("vfat", 200, None), (None, 8000, None)]
        for number, volumes in enumerate(stages if slowly else ()):
            self.connect(disk("/dev/fake-b", "usb", *volumes) | {"size": 8200}, listing=f"stage-{number}")
        for listing, is_mounted in (("listing", mounted), ("after-mount", True), ("after-unmount", False)):
            volume = "exfat", 8000, str(self.root) if is_mounted else None
            self.connect(disk("/dev/fake-b", "usb", ("vfat", 200, None), volume), listing=listing)

    @property
    def asked(self):
        return (self.programs / "asked").read_text().splitlines()
