# The student's loop. `benchlings init` puts these same rules in the Makefile that it writes.
.PHONY: help check run debug asm doctor check-all watch hint list reset solution submit for-course

# Values reach commands through the environment, so the shell never interprets them.
export EX FILE SEED
exercise = $${EX:+"$$EX"} $${FILE:+--file "$$FILE"}
seed = $${SEED:+--seed "$$SEED"}

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-12s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

check: for-exercise ## grade EX=24 (a number or a name), or the next unsolved; also FILE=, SEED=
	@$(benchlings) check $(exercise) $(seed)

run: for-exercise ## run EX=24 on the real machine, ungraded
	@$(build) for-run
	@$(benchlings) run $(exercise)

debug: for-exercise ## run EX=24 under ASan and UBSan, outside the sandbox
	@$(benchlings) debug $(exercise) $(seed)

doctor: ## report the compiler and the sandbox's protections
	@$(build) for-exercise EX=24
	@$(benchlings) doctor

# These commands may grade any exercise, whichever one EX names.
for-course:
	@$(build) for-exercise EX=

named = "$${EX:?say which exercise, as in make $@ EX=7}"

check-all: for-course ## grade every exercise afresh
	@$(benchlings) check-all $(seed)

watch: for-course ## grade on every save and move on after a pass; EX= says where to start
	@$(benchlings) watch $${EX:+"$$EX"} $(seed)

hint: for-exercise ## the next hint for EX=24, or for the next unsolved; ALL=1 shows all
	@$(benchlings) hint $${EX:+"$$EX"} $(if $(filter-out 0,$(ALL)),--all)

list: for-course ## your progress, part by part
	@$(benchlings) list

reset: for-exercise ## bring back the starter of EX=24, after saving your version
	@$(benchlings) reset $(named)

solution: for-exercise ## show the solution of EX=24 after a pass, or with REVEAL=1
	@$(benchlings) solution $(named) $(if $(filter-out 0,$(REVEAL)),--reveal)

export OUT
submit: for-course for-submit ## pack your edited exercises, or EX=1-10,24, as submission.zip or OUT=
	@$(benchlings) submit $${EX:+--ex "$$EX"} $${OUT:+--out "$$OUT"}

asm: for-exercise ## show what the optimiser makes of your file for EX=6
	@$(benchlings) asm $(exercise)
