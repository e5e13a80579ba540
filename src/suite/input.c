#include "suite/input.h"

void input_reset(struct input *input) {
    case_reader_close(&input->cases);
    stream_close(&input->text);
    stream_close(&input->answers);
    input->kind = INPUT_NONE;
    input->problem = NULL;
    input->name.size = input->answers_name.size = 0;
    input->trouble.kind = input->answers_trouble.kind = ERROR_NONE;
}

void input_free(struct input *input) {
    input_reset(input);
    buffer_free(&input->name);
    buffer_free(&input->answers_name);
}
