"""The appliance around the app: its fittings, its upkeep and its checks."""
