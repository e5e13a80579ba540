#include "cli/commands.h"

const char program_summary[] =
    "solve, check and stress-test Meta Sudoku and Complete N-doku tests in bulk";

const char inputs_description[] =
    "A PATH is a file, a folder, an archive, or - for standard input. Formats are told by content: "
    "judge text, CSV or JSON Lines; plain, gzip, xz, zstd or bzip2; zip or tar.";

const char *const exit_meanings[] = {
    [EXIT_CLEAN] = "the job is done and nothing is wrong",
    [EXIT_FINDINGS] = "the job is done and something is wrong with the data or the program",
    [EXIT_UNDONE] = "the job could not be done",
};

const struct command commands[] = {
    {SOLVE,
     "solve",
     "[PATH...]",
     "What are the answers?",
     "Solves every case and writes a CSV row for each. A faulty file keeps the rows before its "
     "fault and gets a row that names it; the other files are still solved.",
     {{"solve tests/ -o answers.csv.gz --stats stats.json", "a folder, with timing statistics"},
      {"solve --format judge < 01.in", "as a contest solution would"},
      {"solve --format files archive.tar.gz", "one digest for each file"}},
     command_solve},
    {CHECK,
     "check",
     "PATH...",
     "Are the stored answers right?",
     "Finds each input's answers by the layouts of contest systems, or in a table's own column, "
     "and "
     "judges them. Every valid N-doku completion is accepted.",
     {{"check tests.zip", "an archive from any contest system"},
      {"check tests/ --answers outputs/ --failures", "each wrong answer of a solution"},
      {"check puzzles.csv --answer-column prediction", "a model's predictions"},
      {"check --protocol testlib 01.in output.txt 01.ans", "as a judge's checker"}},
     command_check},
    {VALIDATE,
     "validate",
     "[PATH...]",
     "Do the inputs obey the statement, byte for byte?",
     "Accepts only the statement's exact form and bounds, and names the line, column and cause of "
     "the first fault in each file.",
     {{"validate tests/", "every input in a folder"},
      {"validate --protocol icpc -p ndoku < 01.in", "as a judge's validator"}},
     command_validate},
    {PACK,
     "pack",
     "PATH... -o DEST",
     "Give me these tests clean, with fresh answers, for my judge.",
     "Writes each input in the form that validate accepts, with computed answers. An input with "
     "too "
     "many cases is split; one that cannot be made legal is left out, as a fault.",
     {{"pack old-tests.zip -o clean/", "to a folder"},
      {"pack tests/ --layout icpc -o problem.zip", "as a package for DOMjudge"}},
     command_pack},
    {GEN,
     "gen",
     "-p PROBLEM",
     "Give me good new tests.",
     "Writes one input, or with --files a set of tests with answers. The default profile starts "
     "with the corner cases that break wrong solutions.",
     {{"gen -p meta-sudoku -o 01.in", "one strong input"},
      {"gen -p ndoku --files 20 -o tests.zip", "a whole test set"},
      {"gen -p meta-sudoku --profile unique --clues 6 --format csv", "a puzzle dataset"}},
     command_gen},
    {AUDIT,
     "audit",
     "PATH...",
     "Would these tests catch a wrong solution?",
     "Runs built-in wrong solutions, the mutants, on the tests and names those that survive. It "
     "also "
     "finds values never reached, repeated cases, and puzzles with several valid solutions.",
     {{"audit tests/ --html audit.html", "with a page of charts"},
      {"audit tests/ --strengthen extra/", "and write the tests that are missing"},
      {"audit train.csv test.csv", "find the cases that two sets share"}},
     command_audit},
    {RUN,
     "run",
     "PATH... -- CMD...",
     "Does this program pass them?",
     "Starts CMD on each input, without a shell, and judges its output: no answer files are "
     "needed. "
     "It enforces limits, but it is not a sandbox: run only programs that you trust.",
     {{"run tests.zip -- ./solution", "a compiled solution"},
      {"run tests/ --time-limit 5 --junit report.xml -- python3 solution.py", "in CI"}},
     command_run},
    {STRESS,
     "stress",
     "-p PROBLEM -- CMD...",
     "What is the smallest input that breaks this program?",
     "Feeds generated inputs to CMD under the limits of run. At the first failure it shrinks the "
     "input, writes it to the output, and exits with 1.",
     {{"stress -p meta-sudoku -- ./solution", "search and shrink"},
      {"stress -p meta-sudoku --from 07.in -o small.in -- ./solution", "shrink a known failure"}},
     command_stress},
    {DIFF,
     "diff",
     "OLD NEW",
     "What changed since last night?",
     "Compares two CSV reports of one command by file and case, in whatever order their files "
     "come, "
     "and exits with 1 if anything differs. Shards joined with cat are one report.",
     {{"diff baseline.csv.gz tonight.csv.gz --ignore added", "an archive that grows"},
      {"diff old.csv new.csv --slower 1.5", "also what became slower"}},
     command_diff},
};

const size_t command_count = COUNT_OF(commands);
