.PHONY: test test-sanitized bench mutants

test: $(BUILD)/packages/tests ## run the kit's own tests; ONLY=name picks suites
	@$(build) for-tests
	@$(BUILD)/tests $(ONLY)

test-sanitized: ## run the tests under ASan and UBSan
	@$(MAKE) test BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g1' \
		SANITIZE='-fsanitize=address,undefined -fno-sanitize-recover=all'

bench: ## measure the kit's speed and memory on a quiet machine; ONLY=grading, harness or class
	@sh grader/setup.sh --for tests g++ libbenchmark-dev
	@$(build) for-bench
	@$(BUILD)/bench $(ONLY)

mutants: $(BUILD)/packages/tests for-exercise ## grade small changes to every solution, or EX=1-5; AGAIN=1 retries survivors
	@$(build) $(BUILD)/mutants
	@$(BUILD)/mutants "$$EX" $(JOBS) $(if $(AGAIN),again)

-include $(wildcard tests/*/targets.mk)
