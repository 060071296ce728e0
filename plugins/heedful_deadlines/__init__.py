"""Notices requests and commitments in what people write, and turns them into goals."""
