$(BUILD)/bench: $(call host,$(wildcard tests/bench/*.c)) $(filter-out %/cli/main.o,$(grader_objects))
	$(CC) $(LDFLAGS) -rdynamic $^ $(libraries) -o $@

.PHONY: for-bench
for-bench: all $(BUILD)/bench
