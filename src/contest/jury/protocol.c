#include "contest/jury/jury.h"

const struct protocol protocols[PROTOCOLS] = {
    [PROTOCOL_TESTLIB] = {.name = "testlib",
                          .usage = "INPUT OUTPUT ANSWER [REPORT [-appes]]",
                          .output_at = 1,
                          .answer_at = 2,
                          .statuses = {0, 1, 2, 3},
                          .rejected_input = 3,
                          .prefixes = {"ok ", "wrong answer ", "wrong output format ", "FAIL "}},
    [PROTOCOL_ICPC] = {.name = "icpc",
                       .usage = "INPUT ANSWER FEEDBACK_DIR [FLAGS...]",
                       .output_at = FROM_STDIN,
                       .answer_at = 1,
                       .statuses = {42, 43, 43, 2},
                       .rejected_input = 43,
                       .prefixes = {"", "", "", "dokubatch: "}},
    [PROTOCOL_CMS] = {.name = "cms",
                      .usage = "INPUT ANSWER OUTPUT",
                      .output_at = 2,
                      .answer_at = 1,
                      .statuses = {0, 0, 0, 2},
                      .prefixes = {"", "", "", "dokubatch: "}},
};
