"""For whoever hosts the portal: archives, backups, health, and reproducing a failure."""
