# Short names for what the benchlings program does. `make help` lists them.
# Goals run in the order given, so that `make setup check` works; each builds in parallel.
.NOTPARALLEL:
.DEFAULT_GOAL := all
MAKEFLAGS += --no-print-directory

BUILD ?= build
JOBS ?= $(shell nproc)
# The lock makes a second make wait, so that it never starts a program that is half linked.
build = mkdir -p $(BUILD) && flock $(BUILD) $(MAKE) -s -j$(JOBS) -f grader/build.mk BUILD=$(BUILD)
benchlings = $(BUILD)/benchlings

.PHONY: all setup clean demo for-exercise

all: ## build the grader, every exercise's checks and the harness
	@$(build) all

setup: ## install the packages that are missing
	@sh grader/setup.sh

clean: ## remove everything that was built; your work and progress stay
	rm -rf $(BUILD)

for-exercise:
	@$(build) for-exercise

demo: ## grade the starter of exercise 24, then its solution
	@$(build) for-exercise EX=24
	@$(benchlings) demo

student_targets = grader/commands/student/targets.mk
include $(student_targets) $(filter-out $(student_targets),$(sort $(wildcard grader/commands/*/targets.mk grader/commands/*/*/targets.mk)))
-include $(wildcard book/targets.mk tests/targets.mk)
