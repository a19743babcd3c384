"""What makes and measures the product, and is no part of it. It imports no test."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
