"""What makes and measures the product, and is no part of it. It imports no test."""
