"""How fast the game master talks."""

WORDS_A_MINUTE = 165  # slower than the engines' own 200, for children and a noisy room
FASTER = 1.12  # times, for each step of speed


def words_a_minute(speed: int) -> int:
    return round(WORDS_A_MINUTE * FASTER ** min(max(speed, -6), 10))
