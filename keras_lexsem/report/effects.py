"""How the effects of claims are written."""

LEAST_WHOLE = 100
"""A number that is at least this large, such as a mean rank, is written without decimals."""


def effects_as_text(
    published: float | None, measured: float | None, low: float | None, high: float | None
) -> list[str]:
    """Return the published effect, ours and our interval, with signs and equal decimals. What is not known is empty."""
    values = (published, measured, low, high)
    is_large = any(value is not None and abs(value) >= LEAST_WHOLE for value in values)
    texts = ["" if value is None else f"{value:+,.0f}" if is_large else f"{value:+.3f}" for value in values]
    return [texts[0], texts[1], texts[2] and f"{texts[2]} to {texts[3]}"]
