#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
cd "$(dirname "$0")"

# Every course needs gcc, which builds lifecheck's run-time library.
if command -v apt-get >/dev/null; then
  export DEBIAN_FRONTEND=noninteractive
  apt-get update
  apt-get install -y --no-install-recommends gcc g++ libc6-dev rustc make curl ca-certificates
elif command -v dnf >/dev/null; then
  # Asking for the file accepts the curl-minimal that Rocky has already.
  dnf install -y gcc gcc-c++ rust make /usr/bin/curl
else
  echo "setup.sh: this image has neither apt-get nor dnf; choose an Ubuntu, Fedora or Rocky base image" >&2
  exit 1
fi

# The image's own Java, Node, Python and Go are too old, so these come from conda-forge.
# Add the libraries that your course allows, such as matplotlib-base, to the list.
packages=(openjdk=21 nodejs=22 python=3.12 numpy go-nocgo)
tools=${LIFECHECK_TOOLS:-/usr/local/lifecheck}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
if ! micromamba=$(command -v micromamba); then
  micromamba=$work/micromamba
  curl --fail --silent --show-error --location --retry 3 --output "$micromamba" \
    https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-linux-64
  chmod +x "$micromamba"
fi
# Submissions run as another user, who must be able to read the tools.
umask 022
"$micromamba" create --yes --root-prefix "$work/mamba" --prefix "$tools" \
  --override-channels --channel conda-forge "${packages[@]}"

# A broken image fails here, and not in students' marks.
chmod u+x lifecheck
PATH=$tools/bin:$PATH ./lifecheck doctor --strict
