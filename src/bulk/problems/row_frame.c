#include "bulk/problems/row_frame.h"

#include "support/text/digits.h"

#define TEN_AFTER(c) c "0" c "1" c "2" c "3" c "4" c "5" c "6" c "7" c "8" c "9"

/* A number below 10 has the comma before it in place of a tens digit. */
static const char single_digits[] = TEN_AFTER(",");
static const char digit_pairs[] = TEN_AFTER("0") TEN_AFTER("1") TEN_AFTER("2") TEN_AFTER("3")
    TEN_AFTER("4") TEN_AFTER("5") TEN_AFTER("6") TEN_AFTER("7") TEN_AFTER("8") TEN_AFTER("9");

size_t row_frame_bound(const struct row_frame *frame) {
    return frame->file_size + DIGITS_LONGEST + strlen(frame->problem) + 2 + ROW_FRAME_BLOCK +
           frame->empty.before_details + frame->empty.at_end;
}

void row_frame_open(struct row_frame *frame, struct buffer *file, const char *problem,
                    uint64_t first_case) {
    buffer_putc(file, ',');
    *frame =
        (struct row_frame){.file_size = file->size, .problem = problem, .next_number = first_case};
    buffer_push(file, row_frame_bound(frame) - frame->file_size);
    frame->text = file->data;
}

struct row_run row_frame_next_run(struct row_frame *frame) {
    uint64_t number = frame->next_number;
    char *number_end = put_number(frame->text + frame->file_size, number);
    *number_end = ',';
    char *end = stpcpy(number_end + 1, frame->problem);
    *end++ = ',';

    const char *patches = number < 10 ? single_digits : digit_pairs;
    size_t period = number < 10 ? 10 : 100;
    frame->next_number += period - number % period;
    return (struct row_run){frame->text, (size_t)(end - frame->text),
                            (size_t)(number_end - frame->text) - 2, patches + 2 * (number % period),
                            patches + 2 * period};
}
