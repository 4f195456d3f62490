"""The tables of the catalog, one module for each part of the program that owns some."""
