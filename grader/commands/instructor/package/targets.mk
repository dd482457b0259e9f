.PHONY: package dist
export FOR OUT COURSE

package: for-instructor ## pack FOR=gradescope, autolab, handout or base-code; also EX=, COURSE=, PACK=, LEADERBOARD=1, OUT=
	@$(if $(COURSE),$(build) for-exercise EX=)
	@$(benchlings) package "$${FOR:?say what to pack, as in make package FOR=gradescope}" \
		$${EX:+--ex "$$EX"} $(seed) $${COURSE:+--course "$$COURSE"} $${OUT:+--out "$$OUT"} \
		$(if $(filter-out 0,$(LEADERBOARD)),--leaderboard) $(if $(filter-out 0,$(DEBRIEFS)),--debriefs)

dist: for-instructor ## write the source tarball, with unedited exercises
	@$(benchlings) package source $${OUT:+--out "$$OUT"}
