#!/bin/bash
# Removes Companion from a Pi. Games, packs and settings stay, unless --purge is given.
set -euo pipefail

# shellcheck source=deploy/places.sh
. "$(dirname "${BASH_SOURCE[0]}")/places.sh"

[[ $* == "" || $* == --purge ]] || fail "Usage: sudo deploy/uninstall.sh [--purge]"
need_root
take_turn

if [[ -e $UNIT ]]; then
    if systemd_is_running; then
        systemctl stop companion.service
    fi
    systemctl --quiet disable companion.service
fi
rm -f "$UNIT" "$POLKIT_RULES" "$UDEV_RULES" "$COMMAND"
rm -rf "$PROGRAM"
if systemd_is_running; then
    systemctl daemon-reload
    systemctl --no-block start getty@tty1.service
fi

if [[ $* == --purge ]]; then
    rm -rf "$DATA" /etc/default/companion
    if id "$SERVICE_USER" &> /dev/null; then
        userdel "$SERVICE_USER"
    fi
    say "Companion is removed, with all its games, packs and settings."
else
    say "Companion is removed. Its games, packs and settings are still in $DATA."
fi
