"""Import a lab's libraries once, and fork each kernel into a sandbox of its own.

Bubblewrap makes that sandbox just as it does for a new Python, and the fork joins it. The server
never sees a student's code or results, so a fork inherits nothing of anyone else's. It runs on
read-only mounts itself, since a process can reach the file that it was started from.
"""

import ctypes
import itertools
import os
import socket
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence

import psutil

_NAMESPACES = 0x7E020000  # CLONE_NEWNS, NEWCGROUP, NEWUTS, NEWIPC, NEWUSER, NEWPID and NEWNET
_PR_CAPBSET_DROP, _PR_SET_NO_NEW_PRIVS, _CAPABILITY_VERSION_3 = 24, 38, 0x20080522
# This says when the sandbox is ready, and then keeps it open.
IDLE = [sys.executable, "-I", "-S", "-c", "import _signal; print(flush=True); _signal.pause()"]


class ForkServer:
    """The grader's end. `command` must call `serve_forks`."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        self._requests, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                command,
                env=environment,
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )

    def fork(self, stdin: int, stdout: int) -> None:
        """Ask for a kernel on these pipes. Its first line is its sandbox's process number."""
        socket.send_fds(self._requests, [b"."], [stdin, stdout])

    def close(self) -> None:
        """End the server, and any kernel that is left."""
        self._process.kill()
        self._process.wait()
        self._requests.close()


def _join(sandbox: psutil.Process) -> None:
    """Enter a sandbox's namespaces, give up every privilege, and go on as a child of its init."""
    libc, word = ctypes.CDLL(None), ctypes.c_ulong
    [init] = sandbox.children()
    if libc.setns(os.pidfd_open(init.pid), _NAMESPACES):
        raise OSError("The sandbox cannot be joined.")
    for capability in itertools.count():
        if libc.prctl(_PR_CAPBSET_DROP, word(capability)):
            break
    header, none = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION_3, 0), (ctypes.c_uint32 * 6)()
    if libc.capset(header, none) or libc.prctl(_PR_SET_NO_NEW_PRIVS, *map(word, [1, 0, 0, 0])):
        raise OSError("Privileges cannot be dropped.")
    os.closerange(3, os.sysconf("SC_OPEN_MAX"))
    os.chdir("/tmp")
    if os.fork():  # only a child is numbered among the sandbox's processes
        os.wait()
        os._exit(0)
    if os.fork():  # and only an orphan is adopted by its init
        os._exit(0)
    os.setsid()


def serve_forks(idle_sandbox: Sequence[str], kernel: Callable[[], None]) -> None:
    """For each request on standard input, start `idle_sandbox` and run `kernel` in it."""
    requests = socket.socket(fileno=0)
    while pipes := socket.recv_fds(requests, 1, 2)[1]:
        sandbox = psutil.Popen(idle_sandbox, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
        with sandbox.stdout as ready:
            ready.readline()
        if not (child := os.fork()):
            try:
                for standard, pipe in enumerate(pipes):
                    os.dup2(pipe, standard)
                os.write(1, b"%d\n" % sandbox.pid)
                _join(sandbox)
                kernel()
            finally:
                os._exit(1)
        os.waitpid(child, 0)
        for pipe in pipes:
            os.close(pipe)
