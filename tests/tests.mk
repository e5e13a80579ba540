# Building and running the tests. The Makefile includes this.

UNIT_SOURCES := $(sort $(shell find tests -name '*_test.c') $(wildcard tests/harness/*.c)) tests/harness/shim.cc
TEST_PROGRAMS := $(BUILD)/tests/unit $(BUILD)/tests/contestant $(BUILD)/tests/saboteur.so \
    $(BUILD)/tests/intruder $(BUILD)/tests/old_kernel
FUZZERS := $(patsubst tests/fuzz/%_fuzzer.c,$(BUILD)/fuzz/%,$(wildcard tests/fuzz/*_fuzzer.c))

.PHONY: test test-asan test-tsan test-programs fuzzers

test: test-programs
	BUILD=$(abspath $(BUILD)) CC='$(CC)' CXX='$(CXX)' tests/run.sh unit $(sort $(wildcard tests/e2e/*.sh))

# The same tests under a sanitizer. ThreadSanitizer is clang's, which checks a loop after it is
# vectorised: with gcc's, the problems' loops take a hundred times as long.
test-asan: SANITIZER := -O1 -fsanitize=address,undefined -fno-sanitize-recover=all
test-tsan: SANITIZER := -O2 -fsanitize=thread
test-tsan: COMPILERS := CC=clang CXX=clang++

# Without address randomisation, of which newer kernels have more than older sanitizers can take.
# With its default history, ThreadSanitizer forgets the building of a table, and misses half such races.
test-asan test-tsan: test-%:
	ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99 TSAN_OPTIONS=exitcode=99:history_size=64 \
	    setarch -R $(MAKE) BUILD=$(BUILD)/$* $(COMPILERS) CFLAGS='-g $(SANITIZER)' CXXFLAGS='-g $(SANITIZER)' test

test-programs: all $(TEST_PROGRAMS)

$(BUILD)/tests/%.o: OWN_CPPFLAGS += -Itests

$(BUILD)/%.o: %.cc $(BUILD)/flags
	@mkdir -p $(@D)
	$(CXX) -std=c++17 $(OWN_CPPFLAGS) $(CPPFLAGS) -Wall -Wextra $(CXXFLAGS) -MMD -MP -c -o $@ $<

# The objects are linked directly: a static library would drop the tests without a word.
$(BUILD)/tests/unit: $(call objects,$(UNIT_SOURCES) $(CORE_SOURCES) $(API_SOURCES))
	$(CXX) -pthread $(CFLAGS) $(LDFLAGS) -o $@ $^ -lgtest $(OWN_LDLIBS) $(LDLIBS)

# These stand for other people's programs, so they get none of our flags, and no sanitizer.
$(BUILD)/tests/contestant: tests/helpers/contestant.c tests/harness/oracle.c
	@mkdir -p $(@D)
	$(CC) -O2 -D_GNU_SOURCE -Itests -o $@ $^

$(BUILD)/tests/saboteur.so: tests/helpers/saboteur.c
	@mkdir -p $(@D)
	$(CC) -O2 -D_GNU_SOURCE -shared -fPIC -o $@ $< -ldl

$(BUILD)/tests/intruder $(BUILD)/tests/old_kernel: $(BUILD)/tests/%: tests/helpers/%.c
	@mkdir -p $(@D)
	$(CC) -O2 -D_GNU_SOURCE -o $@ $<

# With CC=clang and CFLAGS that hold -fsanitize=fuzzer-no-link: see tests/fuzz/run.sh.
fuzzers: $(FUZZERS)
.SECONDARY:

$(BUILD)/fuzz/%: $(BUILD)/tests/fuzz/%_fuzzer.o $(call objects,tests/harness/reading.c $(CORE_SOURCES))
	@mkdir -p $(@D)
	$(CC) -pthread $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) -o $@ $^ $(OWN_LDLIBS) $(LDLIBS)
