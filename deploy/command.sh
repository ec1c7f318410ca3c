#!/bin/sh
# The `companion` command on an installed Pi. With sudo it works on the appliance's own games, as its user.
program=/opt/companion/current/venv/bin/companion
if [ "$(id -u)" = 0 ]; then
    exec runuser -u companion -- env COMPANION_HOME="${COMPANION_HOME:-/var/lib/companion}" "$program" "$@"
fi
exec "$program" "$@"
