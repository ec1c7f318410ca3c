"""The appliance around the app: its peripherals, its upkeep and its checks."""
