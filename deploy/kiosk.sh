#!/bin/sh
# Gives the app the whole screen. The systemd unit runs this.
program=$(dirname "$0")/../venv/bin/companion

# Seeing this, the app fills the screen even when its settings file is broken or gone.
export COMPANION_DISPLAY="${COMPANION_DISPLAY:-cage}"

case $COMPANION_DISPLAY in
    kmsdrm)
        export SDL_VIDEODRIVER=KMSDRM
        exec "$program"
        ;;
    cage)
        # Kivy's SDL has no Wayland driver, so it draws through Xwayland.
        export SDL_VIDEODRIVER=x11
        # Start even if the touch panel is found late. With -s, Ctrl+Alt+F2 reaches a console.
        export WLR_LIBINPUT_NO_DEVICES=1
        exec cage -s -- "$program"
        ;;
    *)
        echo "COMPANION_DISPLAY in /etc/default/companion must be cage or kmsdrm." >&2
        exit 1
        ;;
esac
