"""Fairy Legend Misfitz: head, body and legs make a trick, and counters change hands."""
