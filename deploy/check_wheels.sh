#!/bin/bash
# Checks, from any computer, that a Pi can install every dependency without a compiler. Needs the network.
set -euo pipefail
cd "$(dirname "$0")/.."

python=${PYTHON:-.venv/bin/python}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$python" -c 'import tomllib; print(*tomllib.load(open("pyproject.toml", "rb"))["project"]["dependencies"], sep="\n")' \
    > "$scratch/requirements.txt"

# Bookworm's and Trixie's Python, each with the NumPy that apt gives it.
for system in 3.11:1.24.2 3.13:2.2.4; do
    version=${system%:*}
    "$python" -m pip download --quiet --only-binary=:all: --python-version "$version" \
        --platform manylinux2014_aarch64 --platform manylinux_2_28_aarch64 --dest "$scratch/$version" \
        --constraint constraints.txt --requirement "$scratch/requirements.txt" hatchling "numpy==${system#*:}"
    echo "Python $version: $(find "$scratch/$version" -name '*.whl' | wc -l) wheels, none missing."
done
