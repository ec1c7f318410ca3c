#!/bin/sh
# The `companion` command on an installed Pi. With sudo it works on the appliance's own games, as its user.
program=/opt/companion/current/venv/bin/companion
if [ "$(id -u)" = 0 ]; then
    # A home folder is closed to that user.
    runuser -u companion -- test -x "$PWD" || cd / || exit
    exec runuser -u companion -- env COMPANION_HOME="${COMPANION_HOME:-/var/lib/companion}" "$program" "$@"
fi
exec "$program" "$@"
