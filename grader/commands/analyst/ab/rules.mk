# The flags that control layout, for a benchmark that is built in the clone: cc @build/layout.flags.
# gcc and clang spell the padding of jumps differently, and only x86-64 has it, so both are tried.
$(BUILD)/layout.flags: grader/commands/analyst/ab/rules.mk $(BUILD)/flags
	echo -falign-functions=64 -falign-loops=64 > $@
	for flag in -mbranches-within-32B-boundaries -Wa,-mbranches-within-32B-boundaries; do \
		if $(CC) -Werror $$flag -c -x c /dev/null -o $@.o 2>/dev/null; then echo $$flag >> $@; break; fi; \
	done
	rm -f $@.o

all for-run for-book: $(BUILD)/layout.flags

# The kit's own programs that time rivals with the harness.
with_rivals = $(BUILD)/listings/study_maps $(BUILD)/listings/67_lengths
$(with_rivals): $(BUILD)/layout.flags
$(with_rivals): listing_flags += @$(BUILD)/layout.flags
$(BUILD)/plain/grader/course/67_study/%.o: defines = -falign-functions=64 -falign-loops=64
