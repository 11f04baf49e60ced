"""What whoever hosts the portal does: backups, archives, health and the operator's pages."""
