# How an exercise's folder is built, whether it is the kit's or a pack's. build.mk includes this.
# For a pack, engine/pack.c sets course_folder and course, the list of the folders in it.
course_folder = grader/course
course := $(notdir $(patsubst %/checks.c,%,$(wildcard $(course_folder)/*/checks.c)))

# An exercise's code includes its header by name, and always gets the original.
original = $(if $(filter $(course_folder)/%,$<),-I$(<D)/original)

# Each also depends on the folder itself, which changes when a file is taken out of it.
$(BUILD)/course/%/checks.so: $$(call host,$$(wildcard $(course_folder)/$$*/checks*.c)) $(course_folder)/%
	@mkdir -p $(@D)
	$(CC) $(SANITIZE) $(LDFLAGS) -shared $(filter %.o,$^) -lm -o $@

$(BUILD)/course/%/driver.o: $$(call guest,$(runtime_sources) $$(wildcard $(course_folder)/$$*/driver*.c)) \
		$(course_folder)/%
	@mkdir -p $(@D)
	$(LD) -r $(filter %.o,$^) -o $@
	$(OBJCOPY) --localize-hidden --strip-debug $@

$(BUILD)/course/%/live.o: $$(call plain,$(live_sources) $$(wildcard $(course_folder)/$$*/live*.c)) \
		$(course_folder)/%
	@mkdir -p $(@D)
	$(LD) -r $(filter %.o,$^) -o $@

.PHONY: for-pack
for-pack: $(foreach e,$(course),$(addprefix $(BUILD)/course/$(e)/,checks.so driver.o \
	$(if $(wildcard $(course_folder)/$(e)/live*.c),live.o)))
