"""A file system in memory that no other process sees, and that can be made full or read-only at will."""

import ctypes
import errno
import os
from pathlib import Path
from typing import Self

from proofs.trial import Unavailable

ROOMY_BYTES = 2 << 30  # Only what is written takes memory.

# From <sched.h> and <sys/mount.h>.
CLONE_NEWNS, CLONE_NEWUSER = 0x20000, 0x10000000
MS_RDONLY, MS_REMOUNT, MNT_DETACH = 1, 32, 2

libc = ctypes.CDLL(None, use_errno=True)


def check(result: int) -> None:
    if result != 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


class SmallDisk:
    """Moves this process into a mount namespace of its own, as `unshare -rm` does. It must have just one thread."""

    def __init__(self, path: Path) -> None:
        self.path = path
        path.mkdir()
        ids = {"setgroups": "deny", "uid_map": f"0 {os.geteuid()} 1", "gid_map": f"0 {os.getegid()} 1"}
        try:
            check(libc.unshare(CLONE_NEWUSER | CLONE_NEWNS))
            for name, text in ids.items():
                Path("/proc/self", name).write_text(text)
            self._mount(0, ROOMY_BYTES)
        except OSError as error:
            raise Unavailable(f"this system does not let users mount in a namespace of their own: {error}") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        check(libc.umount2(bytes(self.path), MNT_DETACH))

    def leave_room(self, room: int) -> None:
        """Shrinks it to what is in use, and so many bytes more."""
        while True:
            usage = os.statvfs(self.path)
            try:
                return self._mount(MS_REMOUNT, max(1, (usage.f_blocks - usage.f_bfree) * usage.f_frsize + room))
            except OSError as error:
                if error.errno != errno.EINVAL:  # That is: more was written meanwhile.
                    raise

    def make_read_only(self) -> None:
        self._mount(MS_REMOUNT | MS_RDONLY, ROOMY_BYTES)

    def restore(self) -> None:
        self._mount(MS_REMOUNT, ROOMY_BYTES)

    def _mount(self, flags: int, size: int) -> None:
        check(libc.mount(b"tmpfs", bytes(self.path), b"tmpfs", ctypes.c_ulong(flags), f"size={size}".encode()))
