# Short names for what the benchlings program does. `make help` lists them.
# Goals run in the order given, so that `make setup check` works; each builds in parallel.
.NOTPARALLEL:
.DEFAULT_GOAL := all
MAKEFLAGS += --no-print-directory --no-builtin-rules

BUILD ?= build
JOBS ?= $(shell nproc)
# The lock makes a second make wait until the first has built what both need.
build = mkdir -p $(BUILD) && flock $(BUILD) $(MAKE) -s -j$(JOBS) -f grader/build.mk BUILD=$(BUILD)
benchlings = $(BUILD)/benchlings
rooms = for-submit for-instructor for-analyst

.PHONY: all setup clean demo for-exercise for-run $(rooms)

all: $(BUILD)/packages/instructor ## build every command, every exercise's checks and the harness
	@$(build) all

setup: ## install the packages that a student needs; others are installed when first wanted
	@sh grader/setup.sh

clean: ## remove everything that was built; your work and progress stay
	rm -rf $(BUILD)

$(BUILD)/packages/%: grader/setup.sh
	@sh grader/setup.sh --for $*
	@mkdir -p $(@D) && touch $@

$(rooms): for-%: $(BUILD)/packages/%
	@$(build) $(BUILD)/$*.so

# A second make takes a third as long as a grading to find that there is nothing to do. So the file
# `ready` holds what was last asked for, and is as old as the start of that build. If the wish is
# the same and no source is newer, that make is not started.
for-exercise:
	@wish="$$EX $$CC $$CPPFLAGS $$CFLAGS $$SANITIZE."; ready=$(BUILD)/ready; \
	[ -f $$ready ] && [ -x $(benchlings) ] && IFS= read -r last < $$ready && [ "$$last" = "$$wish" ] && \
	[ -z "$$(find grader harness -newer $$ready -print -quit)" ] || { \
		mkdir -p $(BUILD) && printf '%s\n' "$$wish" > $$ready.$$$$ && \
		$(build) for-exercise && mv $$ready.$$$$ $$ready; }

for-run:
	@$(build) for-run

demo: ## grade the starter of exercise 24, then its solution
	@$(build) for-exercise EX=24
	@$(benchlings) demo

student_targets = grader/commands/student/targets.mk
include $(student_targets) $(wildcard grader/commands/*/*/targets.mk)
-include $(wildcard book/targets.mk tests/targets.mk)
