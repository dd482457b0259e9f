.PHONY: test-arm64

test-arm64: ## run the sandbox's tests and the known submissions on an emulated arm64 Linux; slow
	@sh grader/setup.sh mmdebstrap qemu-system-arm cpio gcc-aarch64-linux-gnu libc6-dev-arm64-cross
	@BUILD=$(BUILD) JOBS=$(JOBS) sh tests/arm64/run.sh $(ONLY)
