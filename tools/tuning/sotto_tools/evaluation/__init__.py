"""`sotto-tools evaluate`. Start at `report.py`: each analysis is a module that returns its part of report.json."""
