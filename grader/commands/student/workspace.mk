# Short names for what the benchlings program does. `make help` lists them.
.NOTPARALLEL:
.DEFAULT_GOAL := help

# The program that made this folder, if it is still there, or else the one on PATH.
benchlings = "$$(p=$$(cat .benchlings/program 2>/dev/null) && [ -x "$$p" ] || p=benchlings; \
	printf %s "$$p")"
# It is already built.
build = true
.PHONY: for-exercise for-submit for-run

