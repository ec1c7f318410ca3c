"""What users keep: the data folder, settings, the table's set-up, stored games and backups."""
