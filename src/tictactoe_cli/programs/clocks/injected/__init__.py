"""What is loaded into a captured program: this folder goes on its PYTHONPATH.

It may be another Python, where we are not installed, so only the standard library is used here.
"""
