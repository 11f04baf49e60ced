"""What each game and account may keep on the portal: quotas, suspension and dates of deletion."""
