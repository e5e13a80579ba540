# The assembler builds this file into the program, and the compiler's list of headers lacks it.
$(BUILD)/src/contest/programs/languages.o: data/languages.json
