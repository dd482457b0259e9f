# The hardest case for the listing: bench in the same file, where the optimiser sees everything.
# A handout has no solution, so there it is the student's own.
$(BUILD)/listings/24_yours: listing_flags += -Igrader/course/24_benchmarking_honestly/original \
	-include $(firstword $(wildcard solutions/24_*/ex24.c exercises/24_*/ex24.c))
