# `benchlings init` puts this rule too in the Makefile that it writes.
.PHONY: audit for-analyst

# Several files are split at their spaces, unless FILE is the name of one.
export FILE ARGS FLAGS
audit: for-analyst ## audit FILE=, a benchmark of your own; also ARGS= for it, FLAGS= for its compiler
	@: "$${FILE:?say which file, as in make audit FILE=mine.c}"; \
	if [ -f "$$FILE" ]; then set -- "$$FILE"; else set -- $$FILE; fi; \
	$(benchlings) audit "$$@" $${ARGS:+--args "$$ARGS"} -- $$FLAGS
