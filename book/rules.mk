# The book's tool, which has every figure linked in, and a program for each listing.
listings := $(notdir $(basename $(wildcard book/listings/*.c)))
for_listings = $(addprefix $(BUILD)/listings/,$(1))

$(BUILD)/book-tool: $(call host,$(wildcard book/tools/*.c book/figures/*.c)) \
		$(filter-out %/cli/main.o,$(grader_objects))
	$(CC) $(SANITIZE) $(LDFLAGS) -rdynamic $^ $(libraries) -o $@

# Listings show what an optimising compiler does, so CFLAGS and sanitizers stay out of them.
listing_flags = -std=gnu17 -D_GNU_SOURCE -I. -O2 -Wall -Wextra -Wconversion $(filter -Werror,$(CFLAGS))
$(BUILD)/listings/%: book/listings/%.c $$(wildcard book/listings/$$*/*.[ch] book/listings/*.h grader/live/*.h) \
		$(BUILD)/libbenchlings.a
	@mkdir -p $(@D)
	$(CC) $(listing_flags) $(filter %.c %.a,$^) -lcjson -lm -o $@

# A chapter needs only its own exercise and listings. Any other page may use all of them.
chapters := $(addsuffix %,$(PAGE))
needs_all := $(or $(filter-out 0% 1% 2% 3% 4% 5% 6%,$(PAGE)),$(if $(PAGE),,yes))
for_pages = $(if $(needs_all),$(1),$(filter $(chapters),$(1)))

.PHONY: for-book
for-book: $(BUILD)/book-tool $(rooms:%=$(BUILD)/%.so) $(call for_listings,$(call for_pages,$(listings))) \
	$(call for_grading,$(call for_pages,$(course))) $(call for_running,$(call for_pages,$(course)))
for-tests: for-book

-include $(wildcard book/listings/*.mk)
