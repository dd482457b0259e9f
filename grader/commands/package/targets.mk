.PHONY: package dist
export FOR OUT

package: ## pack the kit FOR=gradescope, autolab or handout; also EX=1-10,24, OUT=
	@$(build) $(benchlings)
	@$(benchlings) package "$${FOR:?say what to pack, as in make package FOR=gradescope}" \
		$${EX:+--ex "$$EX"} $(seed) $${OUT:+--out "$$OUT"}

dist: ## write the source tarball, with unedited exercises
	@$(build) $(benchlings)
	@$(benchlings) package source $${OUT:+--out "$$OUT"}
