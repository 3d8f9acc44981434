class ToolError(Exception):
    """A fault that the user can mend. The message names its cause, and is shown without a traceback."""
