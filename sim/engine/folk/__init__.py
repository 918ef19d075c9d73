"""Households, ties and wants: how people come to matter to each other."""
