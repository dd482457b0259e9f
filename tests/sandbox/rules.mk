# The sandbox's tests have a driver of their own, so that they depend on no exercise.
$(BUILD)/sandbox_probe.o: $(call guest,$(wildcard tests/sandbox/guest/*.c grader/runtime/guest/*.c))
	$(LD) -r $^ -o $@

for-tests: $(BUILD)/sandbox_probe.o
