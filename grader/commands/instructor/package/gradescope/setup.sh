#!/bin/sh
# Gradescope runs this once, as root and with a network, to build the assignment's image.
set -eu
cd "$(dirname "$0")"
[ ! -f kit/grader/setup.sh ] || sh kit/grader/setup.sh --for instructor
sh prepare.sh
