# How everything is compiled. The top Makefile runs this file in parallel; sources are found by
# folder, so a new file needs no entry here.
.DELETE_ON_ERROR:
.SECONDEXPANSION:
.SECONDARY:
.SUFFIXES:

BUILD ?= build
CFLAGS ?= -O2
SANITIZE ?=
OBJCOPY ?= objcopy
# A program to put before each compilation, such as ccache.
LAUNCHER ?=

# Without contraction, the program and the replay round alike and so agree on every simulated time.
base_flags = -std=c17 -D_GNU_SOURCE -I. -Wall -Wextra -Wconversion -fPIC -ffp-contract=off $(CPPFLAGS) $(CFLAGS)
host_flags = $(base_flags) $(SANITIZE)
# Code that is linked into a student's program exports only what it marks with PROGRAM_API.
guest_flags = $(base_flags) -fvisibility=hidden
libraries = -lcjson -lseccomp -larchive -lcsv -lnettle -lunistring -ldl -lm

host = $(patsubst %.c,$(BUILD)/host/%.o,$(1))
guest = $(patsubst %.c,$(BUILD)/guest/%.o,$(1))
plain = $(patsubst %.c,$(BUILD)/plain/%.o,$(1))

harness_sources := $(filter-out harness/examples/%,$(wildcard harness/*.c harness/*/*.c))
runtime_sources := $(wildcard grader/runtime/*.c grader/runtime/*/*.c) grader/machine/machine.c
live_sources := $(wildcard grader/live/*.c) grader/base/units.c
grader_sources := $(filter-out grader/runtime/% grader/live/% grader/course/%, \
	$(wildcard grader/*/*.c grader/*/*/*.c grader/*/*/*/*.c))
grader_objects := $(call host,$(grader_sources) $(harness_sources))
course := $(notdir $(patsubst %/checks.c,%,$(wildcard grader/course/*/checks.c)))

# EX=7 or EX=07 needs one exercise. Only the program can resolve a name, so that needs them all.
wanted := $(or $(filter $(EX)_% 0$(EX)_%,$(course)),$(course))
for_grading = $(foreach e,$(1),$(BUILD)/course/$(e)/checks.so $(BUILD)/course/$(e)/driver.o)
for_running = $(foreach e,$(1),$(BUILD)/course/$(e)/live.o) $(BUILD)/libbenchlings.a

.PHONY: all for-exercise for-run always
all: $(BUILD)/benchlings $(call for_grading,$(course)) $(call for_running,$(course))
for-exercise: $(BUILD)/benchlings $(call for_grading,$(wanted))
for-run: $(call for_running,$(wanted))

# Rewritten only when the compiler or its flags change, which then rebuilds everything.
$(BUILD)/flags: always
	@mkdir -p $(@D)
	@echo '$(CC) $(host_flags)' | cmp -s - $@ || { echo '$(CC) $(host_flags)' > $@; \
		echo 'Building benchlings. This happens once.' >&2; }

# An exercise's code includes its header by name, and always gets the original.
original = $(if $(filter grader/course/%,$<),-I$(<D)/original)
define compile
@mkdir -p $(@D)
$(LAUNCHER) $(CC) $(1) $(original) $(defines) -MMD -MP -c $< -o $@
endef

$(BUILD)/host/%.o: %.c $(BUILD)/flags
	$(call compile,$(host_flags))
$(BUILD)/guest/%.o: %.c $(BUILD)/flags
	$(call compile,$(guest_flags))
$(BUILD)/plain/%.o: %.c $(BUILD)/flags
	$(call compile,$(base_flags))

$(call host,grader/engine/kit.c): defines = -DKIT_COMPILER='"$(CC)"' \
	-DKIT_ROOT_FROM_BUILD='"$(shell realpath -m --relative-to=$(BUILD) .)"'

# The program exports its symbols because each exercise's checks.so calls the shared checks.
$(BUILD)/benchlings: $(grader_objects)
	$(CC) $(SANITIZE) $(LDFLAGS) -rdynamic $^ $(libraries) -o $@

$(BUILD)/libbenchlings.a: $(call plain,$(harness_sources))
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/course/%/checks.so: $$(call host,$$(wildcard grader/course/$$*/checks*.c))
	@mkdir -p $(@D)
	$(CC) $(SANITIZE) $(LDFLAGS) -shared $^ -lm -o $@

$(BUILD)/course/%/driver.o: $$(call guest,$(runtime_sources) $$(wildcard grader/course/$$*/driver*.c))
	@mkdir -p $(@D)
	$(LD) -r $^ -o $@
	$(OBJCOPY) --localize-hidden --strip-debug $@

$(BUILD)/course/%/live.o: $$(call plain,$(live_sources) $$(wildcard grader/course/$$*/live*.c))
	@mkdir -p $(@D)
	$(LD) -r $^ -o $@

-include $(wildcard book/rules.mk tests/rules.mk)
-include $(shell find $(BUILD)/host $(BUILD)/guest $(BUILD)/plain -name '*.d' 2>/dev/null)
