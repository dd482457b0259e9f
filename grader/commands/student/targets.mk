# The student's loop. `benchlings init` puts these same rules in the Makefile that it writes.
.PHONY: help check run debug asm doctor check-all watch hint list reset solution submit update
.PHONY: for-course

# Values reach commands through the environment, so the shell never interprets them. Every command
# is given FILE=, and one that has no use for it refuses.
export EX FILE SEED OUT
PACK ?= $(wildcard pack)
export BENCHLINGS_PACK := $(or $(PACK),$(BENCHLINGS_PACK))
given = $${FILE:+--file "$$FILE"}
exercise = $${EX:+"$$EX"} $(given)
named = "$${EX:?say which exercise, as in make $@ EX=7}" $(given)
seed = $${SEED:+--seed "$$SEED"}
flag = $(if $(filter-out 0,$(1)),$(2))

# Make has no quiet way to fail, so say what its last line means.
explained = || { status=$$?; [ $$status != 1 ] || \
	printf '\nThe kit is fine. The "Error 1" below is how make says "%s".\n' '$(1)' >&2; exit $$status; }

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-12s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

check: for-exercise ## grade EX=24 (a number or a name), or the next unsolved; also FILE=, SEED=
	@$(benchlings) check $(exercise) $(seed) $(call explained,not yet full marks)

run: for-exercise for-run ## run EX=24 on the real machine, ungraded
	@$(benchlings) run $(exercise) $(call explained,your program did not end well)

debug: for-exercise ## run EX=24 under ASan and UBSan, outside the sandbox
	@$(benchlings) debug $(exercise) $(seed) $(call explained,not yet full marks)

asm: for-exercise ## show what the optimiser makes of your file for EX=6
	@$(benchlings) asm $(exercise) $(call explained,it does not compile)

doctor: ## report the compiler and the sandbox's protections
	@$(build) for-exercise EX=24
	@$(benchlings) doctor $(given)

# These commands may grade any exercise, whichever one EX names.
for-course:
	@$(build) for-exercise EX=

check-all: for-course ## grade every exercise afresh
	@$(benchlings) check-all $(given) $(seed) $(call explained,not yet full marks)

watch: for-course ## grade on every save and move on after a pass; EX= says where to start
	@$(benchlings) watch $(exercise) $(seed)

hint: for-exercise ## the next hint for EX=24, or for the one last checked; ALL=1 shows all
	@$(benchlings) hint $(exercise) $(seed) $(call flag,$(ALL),--all)

list: for-course ## your progress, part by part
	@$(benchlings) list $(given)

reset: for-exercise ## bring back the starter of EX=24, after saving your version
	@$(benchlings) reset $(named)

solution: for-exercise ## show the solution of EX=24 after a pass, or with REVEAL=1
	@$(benchlings) solution $(named) $(call flag,$(REVEAL),--reveal) $(call explained,not shown)

submit: for-course for-submit ## pack your edited exercises, or EX=1-10,24, as submission.zip or OUT=
	@$(benchlings) submit $(given) $${EX:+--ex "$$EX"} $${OUT:+--out "$$OUT"}

update: for-course ## get the kit's latest version, and keep every file that you edited
	@$(benchlings) update $(given) $(call flag,$(OFFLINE),--offline)
