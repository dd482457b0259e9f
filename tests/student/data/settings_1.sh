# Format 1, written by benchlings 1.0.0.
exercises=24
seed=1
