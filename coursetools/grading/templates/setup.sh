#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. The system's own python3 stays as it is.
set -euo pipefail
cd "$(dirname "$0")"
[ -d source ] || cd ..
umask 022

python=""
for candidate in /usr/bin/python3.1[1-9]; do
    if "$candidate" -c "import ensurepip" 2> /dev/null; then python="$candidate"; fi
done
if [ -z "$python" ]; then
    version=3.11
    if /usr/bin/python3 -c "import sys; sys.exit(sys.version_info < (3, 11))"; then version=3; fi
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "python$version-venv"
    python="/usr/bin/python$version"
fi
"$python" -m venv venv
venv/bin/python -m pip install --quiet --requirement source/requirements.txt
packages="$(venv/bin/python -c "import sysconfig; print(sysconfig.get_path('purelib'))")"
cp -r source/coursetools "$packages"
chmod -R go+rX "$packages/coursetools"
venv/bin/python -m compileall -q "$packages/coursetools"

# Fail now, and not on a student's work, if the lab's own answers lose points here.
venv/bin/python -m coursetools release source/lab --out "$(mktemp -d)"
