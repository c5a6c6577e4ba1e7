#!/usr/bin/env bash
# Gradescope runs this once, when it builds the image. Remove the languages that
# your course does not use to build it sooner.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install -y --no-install-recommends default-jdk gcc g++ make python3 nodejs golang-go
