# shellcheck shell=bash disable=SC2034
# What install.sh and uninstall.sh share.

SERVICE_USER=companion
PROGRAM=/opt/companion
DATA=/var/lib/companion
COMMAND=/usr/local/bin/companion
UNIT=/etc/systemd/system/companion.service
POLKIT_RULES=/etc/polkit-1/rules.d/50-companion.rules
UDEV_RULES=/etc/udev/rules.d/90-companion.rules

say() {
    echo "$*" >&2
}

fail() {
    say "$@"
    exit 1
}

need_root() {
    ((EUID == 0)) || fail "This needs root. Run: sudo $0"
}

# Two installers at once would remove each other's work.
take_turn() {
    exec 9> /run/companion-install.lock
    flock --nonblock 9 || fail "Companion's installer is already running."
}

# It is not, in a chroot or an image being built.
systemd_is_running() {
    [[ -d /run/systemd/system ]]
}
