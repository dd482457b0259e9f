# How everything is compiled. The top Makefile runs this file in parallel; sources are found by
# folder, so a new file needs no entry here.
.DEFAULT_GOAL := all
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

host = $(patsubst %.c,$(BUILD)/host/%.o,$(1))
guest = $(patsubst %.c,$(BUILD)/guest/%.o,$(1))
plain = $(patsubst %.c,$(BUILD)/plain/%.o,$(1))

harness_sources := $(filter-out harness/examples/%,$(wildcard harness/*.c harness/*/*.c))
runtime_sources := $(wildcard grader/runtime/*.c grader/runtime/*/*.c) grader/machine/machine.c
live_sources := $(wildcard grader/live/*.c) grader/base/units.c

# build/benchlings is the student's program. Each other room of commands is a library, ROOM.so, that
# it loads when one of those commands is wanted. setup.sh knows each room's packages.
student_sources := $(wildcard $(addprefix grader/,base/*.c machine/*.c sandbox/*.c engine/*.c \
	checks/*.c commands/cli/*.c commands/student/*.c) harness/statistics/*.c harness/support.c \
	harness/running/measure.c harness/running/steady.c)
student_libraries = -lcjson -lseccomp -lnettle -ldl -lm

rooms = submit instructor analyst
commands_in = $(wildcard grader/commands/$(1)/*.c grader/commands/$(1)/*/*.c)
submit_sources := $(call commands_in,submit) $(wildcard grader/base/archive/*.c)
submit_libraries = -larchive
instructor_sources := $(filter-out $(student_sources),$(call commands_in,instructor) \
	$(wildcard grader/class/*.c grader/class/*/*.c grader/base/*/*.c))
instructor_libraries = -larchive -lnettle -lcsv $(shell pkg-config --libs glib-2.0)
analyst_sources := $(filter-out $(student_sources),$(call commands_in,analyst) $(harness_sources) \
	$(wildcard grader/base/plot/*.c))
analyst_libraries = -lnettle

# For the tests and the book's tool, which have every room linked in.
grader_objects := $(call host,$(sort $(foreach r,student $(rooms),$($(r)_sources))))
libraries = $(foreach r,student $(rooms),$($(r)_libraries))

include grader/exercise.mk

# EX=7 or EX=07 needs one exercise. Only the program can resolve a name, so that needs them all.
wanted := $(or $(filter $(EX)_% 0$(EX)_%,$(course)),$(course))
for_grading = $(foreach e,$(1),$(BUILD)/course/$(e)/checks.so $(BUILD)/course/$(e)/driver.o)
for_running = $(foreach e,$(1),$(BUILD)/course/$(e)/live.o) $(BUILD)/libbenchlings.a

.PHONY: all for-exercise for-run always
all: $(rooms:%=$(BUILD)/%.so) $(call for_grading,$(course)) $(call for_running,$(course))
for-exercise: $(BUILD)/benchlings $(call for_grading,$(wanted))
for-run: $(call for_running,$(wanted))

# Rewritten only when the compiler or its flags change, which then rebuilds everything.
$(BUILD)/flags: always
	@mkdir -p $(@D)
	@echo '$(CC) $(host_flags)' | cmp -s - $@ || { echo '$(CC) $(host_flags)' > $@; \
		rm -f $(BUILD)/ready; echo 'Building $(if $(filter for-pack,$(MAKECMDGOALS)),the pack,benchlings). This happens once.' >&2; }

define compile
@mkdir -p $(@D)
$(LAUNCHER) $(CC) $(1) $(original) $(defines) -MMD -MP -c $< -o $@
endef

# Kinds of file that a source may take in from its own folder; see base/embed.h.
embedded = $(if $(filter grader/course/%,$*),,css js html txt)
$(BUILD)/host/%.o: %.c $(BUILD)/flags $$(wildcard $$(addprefix $$(*D)/*.,$$(embedded)))
	$(call compile,$(host_flags))
$(BUILD)/guest/%.o: %.c $(BUILD)/flags
	$(call compile,$(guest_flags))
$(BUILD)/plain/%.o: %.c $(BUILD)/flags
	$(call compile,$(base_flags))

$(call host,grader/engine/kit.c): defines = -DKIT_COMPILER='"$(CC)"' \
	-DKIT_ROOT_FROM_BUILD='"$(shell realpath -m --relative-to=$(BUILD) .)"'

$(call host,grader/commands/cli/rooms.c): defines = \
	-DKIT_BUILD='"$(shell realpath -m --relative-to=. $(BUILD))"'

# This code only reads options, lists files and prints. Optimising it would slow the first build.
ifeq ($(origin CFLAGS),file)
$(call host,$(wildcard $(addprefix grader/,commands/cli/*.c commands/student/*.c engine/bundle.c \
	engine/catalog.c engine/handout.c engine/pack.c))): private host_flags += -O0
endif

glib_flags = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags glib-2.0))
$(BUILD)/host/grader/class/%.o $(BUILD)/host/grader/commands/instructor/%.o: defines = $(glib_flags)
$(BUILD)/host/tests/%.o $(BUILD)/host/book/%.o: defines = $(glib_flags)

# The name and summary of each command in another room, so that --help needs none of them built.
$(BUILD)/elsewhere.c: always | $(BUILD)/flags
	awk -f grader/commands/cli/elsewhere.awk /dev/null $(foreach r,$(rooms),$(call commands_in,$(r))) > $@.new
	cmp -s $@.new $@ || mv $@.new $@
$(BUILD)/elsewhere.o: $(BUILD)/elsewhere.c grader/commands/cli/command.h $(BUILD)/flags
	$(CC) $(host_flags) -c $< -o $@

# The program exports its symbols, because the rooms and each exercise's checks.so call them. A room
# that was linked for an earlier program is removed, so that it is never loaded into this one.
$(BUILD)/benchlings: $(call host,$(student_sources)) $(BUILD)/elsewhere.o
	$(CC) $(SANITIZE) $(LDFLAGS) -rdynamic $^ $(student_libraries) -o $@.new
	rm -f $(rooms:%=$(BUILD)/%.so)
	mv $@.new $@

$(rooms:%=$(BUILD)/%.so): $(BUILD)/%.so: $$(call host,$$($$*_sources)) $(BUILD)/benchlings
	$(CC) $(SANITIZE) $(LDFLAGS) -shared $(filter %.o,$^) $($*_libraries) -lcjson -lm -o $@.new
	mv $@.new $@

$(BUILD)/libbenchlings.a: $(call plain,$(harness_sources))
	rm -f $@
	$(AR) rcs $@ $^

-include $(wildcard grader/commands/*/*/rules.mk book/rules.mk tests/rules.mk)
-include $(shell find $(BUILD)/host $(BUILD)/guest $(BUILD)/plain -name '*.d' 2>/dev/null)
