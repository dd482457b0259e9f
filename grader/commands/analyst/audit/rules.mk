# The audit links programs that use the harness.
$(BUILD)/analyst.so: | $(BUILD)/libbenchlings.a
