.PHONY: book book-check book-update book-measure
MDBOOK ?= mdbook

book: ## build the book as a searchable site; needs mdBook
	@command -v $(MDBOOK) >/dev/null || { \
		echo 'make book needs mdBook 0.5, which is not on your PATH. Either of these installs it:'; \
		echo '    conda install -c conda-forge mdbook'; \
		echo '    cargo install mdbook'; \
		echo 'The pages also read well as they are: start at book/introduction.md.'; exit 2; } >&2
	@$(MDBOOK) build book --dest-dir $(abspath $(BUILD))/book
	@echo 'Open $(BUILD)/book/index.html in a browser.'

book-check: ## find stale listings, quotes and figures, and dead links; PAGE=07 picks pages
book-update: ## regenerate the book's listings, quotes, figures and contents; also PAGE=
book-measure: ## record the book's measurements again on this machine; also PAGE=
book-check book-update book-measure: $(BUILD)/packages/instructor
	@$(build) for-book
	@$(BUILD)/book-tool $(@:book-%=%) $(PAGE)
