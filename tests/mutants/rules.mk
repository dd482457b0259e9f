$(BUILD)/mutants: $(call host,$(wildcard tests/mutants/*.c)) $(filter-out %/cli/main.o,$(grader_objects))
	$(CC) $(SANITIZE) $(LDFLAGS) -rdynamic -Wl,--wrap=sandbox_run $^ $(libraries) -o $@
