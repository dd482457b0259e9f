$(BUILD)/bench: $(call host,$(wildcard tests/bench/*.c)) $(filter-out %/cli/main.o,$(grader_objects))
	$(CC) $(LDFLAGS) -rdynamic $^ $(libraries) -o $@

# Where a loop of one cycle happens to lie matters more than what is in it, so both are aligned.
peer_flags = -O2 -I. -falign-loops=64 -falign-jumps=64
peer_kernels = $(call plain,tests/bench/peers/kernels.c)
$(BUILD)/bench-ours.o: tests/bench/peers/ours.c harness/benchlings.h $(BUILD)/flags
	$(CC) $(peer_flags) -c $< -o $@
$(BUILD)/bench-google.o: tests/bench/peers/google.cc $(BUILD)/flags
	$(CXX) $(peer_flags) -c $< -o $@
$(BUILD)/bench-ours: $(BUILD)/bench-ours.o $(peer_kernels) $(BUILD)/libbenchlings.a
	$(CC) $^ -lcjson -lm -o $@
$(BUILD)/bench-google: $(BUILD)/bench-google.o $(peer_kernels)
	$(CXX) $^ -lbenchmark -lpthread -o $@

.PHONY: for-bench
for-bench: all $(BUILD)/bench $(BUILD)/bench-ours $(BUILD)/bench-google
