"""Results that `make reproduce` and `make bench` store. Installed as `softcomm_lite.results`."""
