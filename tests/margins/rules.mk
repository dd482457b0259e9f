# A test program of its own, so that `make test` never runs it.
$(BUILD)/margins: $(call host,tests/margins/margins.c $(wildcard tests/support/*.c tests/course/variants.c)) \
		$(filter-out %/cli/main.o,$(grader_objects))
	$(CC) $(SANITIZE) $(LDFLAGS) -rdynamic $^ $(libraries) \
		$$(pkg-config --libs check) -o $@

for-tests: $(call host,tests/margins/margins.c)
