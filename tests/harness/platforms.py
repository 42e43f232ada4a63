"""Posing as macOS or Windows to our own modules. Other libraries still see the real system, which they need."""

import os
import signal
import sys
from types import ModuleType

_LINUX_ONLY = "getxattr setxattr sched_getaffinity sched_setaffinity memfd_create posix_fadvise posix_fallocate"
# Windows does have `execve`, but not one that replaces the process.
_POSIX_ONLY = """execv execve fork register_at_fork sysconf uname getuid geteuid killpg setsid wait fchmod mkfifo
    statvfs SIGKILL SIGHUP SIGQUIT SIGALRM SIGCHLD SIGPIPE SIGUSR1 alarm pthread_kill"""
_ABSENT = {"darwin": _LINUX_ONLY.split(), "win32": [*_LINUX_ONLY.split(), *_POSIX_ONLY.split()]}


def _is_called_by_us():
    return sys._getframe(1).f_back is not None and sys._getframe(2).f_globals.get("__name__", "").startswith("paddle")


def pose_as(platform):
    """For the rest of this process. Call it before importing `paddle`."""
    assert "paddle_backends" not in sys.modules

    class Posing(ModuleType):
        def __getattribute__(self, name):
            if self in (os, signal) and name in _ABSENT[platform] and _is_called_by_us():
                raise AttributeError(name)
            if self is sys and name == "platform" and _is_called_by_us():
                return platform
            return super().__getattribute__(name)

    def hide_linux_files(event, arguments):
        is_hidden = event in ("open", "os.listdir") and str(arguments[0]).startswith(("/proc/", "/sys/", "/dev/shm"))
        if is_hidden and _is_called_by_us():
            raise FileNotFoundError(arguments[0])

    os.__class__ = signal.__class__ = sys.__class__ = Posing
    sys.addaudithook(hide_linux_files)
