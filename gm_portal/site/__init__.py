"""What every page stands on: the server and its worker, the page frame, limits and error pages."""
