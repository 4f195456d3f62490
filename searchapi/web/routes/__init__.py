"""Routes. Each module has a `blueprint`, which the app finds by itself."""
