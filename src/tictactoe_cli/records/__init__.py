"""Reads the games that people and programs wrote down."""
