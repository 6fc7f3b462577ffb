from typing import Any

def run(
    # The operation; the key and the arrays, as `describe` gives them; the key's type, test and
    # value; the stream; the function that takes scratch; and the one that gives it back, or None.
    request: tuple[str, list[Any], str, str, float, int, Any, Any],
    outputs: list[int],  # their addresses
    capacity: int,
    rest_capacity: int,
    count: int,  # its address, or 0
    waits: bool,
    pads: bool,
    /,
) -> tuple[int, int]:
    """Queues an operation on the current device. If it waits, it returns how many items are kept,
    and how many are not."""
