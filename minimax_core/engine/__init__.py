"""The fast searches. They are separate from the textbook ones, and tested against them."""
