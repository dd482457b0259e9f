.PHONY: package dist
export FOR OUT COURSE

package: ## pack FOR=gradescope, autolab, handout or base-code; also EX=, COURSE=, LEADERBOARD=1, OUT=
	@$(build) $(if $(COURSE),for-exercise EX=,$(benchlings))
	@$(benchlings) package "$${FOR:?say what to pack, as in make package FOR=gradescope}" \
		$${EX:+--ex "$$EX"} $(seed) $${COURSE:+--course "$$COURSE"} $${OUT:+--out "$$OUT"} \
		$(if $(filter-out 0,$(LEADERBOARD)),--leaderboard)

dist: ## write the source tarball, with unedited exercises
	@$(build) $(benchlings)
	@$(benchlings) package source $${OUT:+--out "$$OUT"}
