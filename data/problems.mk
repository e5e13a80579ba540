# Builds the files under data/problems/ into the program, as the table of judge_files.h.

JUDGE_FILES := $(sort $(shell find data/problems -type f ! -name '*~' ! -name '.*' ! -name '*.pyc'))

$(BUILD)/dokubatch $(BUILD)/tests/unit $(FUZZERS): $(BUILD)/data/judge_files.o

# The folders are prerequisites too, so that a file which was removed leaves the table.
$(BUILD)/data/judge_files.c: $(JUDGE_FILES) $(shell find data/problems -type d) data/problems.mk
	@mkdir -p $(@D)
	@set -e; { echo '#include "bulk/problems/judge_files.h"'; \
	  echo 'const struct judge_file judge_files[] = {'; \
	  for name in $(JUDGE_FILES:data/problems/%=%); do \
	      echo "{\"$$name\", (const char[]){"; \
	      od -An -v -to1 "data/problems/$$name" | sed "s/ \([0-7]*\)/'\\\\\1',/g"; \
	      echo '0}},'; \
	  done; \
	  echo '{0, 0}};'; } >$@

$(BUILD)/data/judge_files.o: $(BUILD)/data/judge_files.c src/bulk/problems/judge_files.h $(BUILD)/flags
	$(COMPILE) -c -o $@ $<

# Each of these fuzzers compares one problem's checker and validator with the built-in ones.
judge_programs = $(call objects,$(foreach folder,data/problems data/problems/$(1),\
                     $(folder)/checker.c $(folder)/validator.c))
$(BUILD)/fuzz/meta_sudoku_programs: $(call judge_programs,meta-sudoku)
$(BUILD)/fuzz/ndoku_programs: $(call judge_programs,ndoku)
