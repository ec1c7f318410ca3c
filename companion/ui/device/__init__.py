"""Settings, Self-test, the USB stick and dimming."""
